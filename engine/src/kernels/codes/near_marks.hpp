#pragma once

#include <bit>

#include "kernels/codes/split_search.hpp"

namespace sgtab {

/// Splits into a small rare heap and a heap of the current block, as a row of bits for each total.
class NearMarks {
 public:
  explicit NearMarks(SimdTarget simd) : routines_(split_routines(simd)) {}

  /// `rare` holds all the rare heaps below the block's length, and the values fit `words` words.
  void start_block(std::span<const RareHeap> rare, std::size_t words) {
    rare_.clear();
    for (const auto [heap, value] : rare) rare_.push_back({-static_cast<std::int32_t>(heap), value});
    usable_ = 0;
    words_ = words;
    rows_.resize(tuning::kSplitBlock * words + 2);
    // A XOR may pass the row. Its flag is never read or cleared, so it mustn't live on into a wider row.
    flags_.assign(64 * std::bit_ceil(words), 0);
  }

  /// For each total of the block in turn, `i` heaps into it. `own` is where that heap's value will be.
  void mark_total(std::size_t i, const Nimber* own) {
    if (usable_ < rare_.size() && rare_[usable_].offset == -static_cast<std::int32_t>(i)) ++usable_;
    routines_.mark_rare_splits(std::span(rare_).first(usable_), own, flags_.data(),
                               {&rows_[i * words_], words_});
  }

  [[nodiscard]] const std::uint64_t* row(std::size_t i) const { return &rows_[i * words_]; }

 private:
  SplitRoutines routines_;
  std::vector<NearPart> rare_;
  std::size_t usable_ = 0;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> rows_;
  std::vector<std::uint8_t> flags_;
};

}  // namespace sgtab
