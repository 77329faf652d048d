#pragma once

#include "kernels/codes/far_marks.hpp"
#include "kernels/codes/near_marks.hpp"
#include "kernels/codes/octal_table.hpp"
#include "kernels/codes/unsplit_moves.hpp"

namespace sgtab {

/// The sparse-space method. A block is first marked from the heaps before it, on all threads. Then each heap
/// takes the least unmarked value that turns out to be no option. Marks only ever save work: whatever they
/// leave open is searched, so any mask and any budget give the same values.
class MaskedBlock {
 public:
  MaskedBlock(const Problem& problem, OctalTable& table, SplitSearch& search);

  [[nodiscard]] Heap size() const { return far_.size(); }
  void start(Heap first);
  /// Returns the next heap: `end`, or an earlier one if a value has outgrown the block.
  Heap fill(Heap from, Heap end);
  [[nodiscard]] bool is_outgrown() const { return is_outgrown_; }

 private:
  template <std::size_t kWords>
  Heap fill_rows(Heap from, Heap end);
  bool is_split(Heap heap, Nimber value);
  bool is_rare_split(const SplitHeap& at, Nimber value, std::span<const RareHeap> heaps);

  const Code& code_;
  UnsplitMoves unsplit_;
  std::vector<Heap> split_places_;
  OctalTable& table_;
  SplitSearch& search_;
  FarMarks far_;
  NearMarks near_;

  Heap first_ = 0;
  bool marks_near_ = false;
  bool is_outgrown_ = false;
  std::size_t listed_rare_ = 0;  // The rare heaps that the block's marks cover.
  std::vector<std::uint64_t> row_;
};

}  // namespace sgtab
