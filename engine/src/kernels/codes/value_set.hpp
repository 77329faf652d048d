// A set of values as bits, so that a union takes 64 values at a step. It grows as needed, in pairs of words
// so that a vector loop needs no remainder.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace sgtab {

class ValueSet {
 public:
  ValueSet() = default;
  /// Empty, with room for the values below `bound`.
  explicit ValueSet(std::size_t bound) : words_(words_for(bound)) {}

  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
  [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
  [[nodiscard]] std::uint64_t word(std::size_t w) const { return w < words_.size() ? words_[w] : 0; }

  void add(std::size_t value) {
    if (value / 64 >= words_.size()) words_.resize(words_for(value + 1));
    words_[value / 64] |= std::uint64_t{1} << value % 64;
  }
  /// May leave out the values before word `from`.
  void add(const ValueSet& other, std::size_t from = 0) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    for (std::size_t w = from; w < other.words_.size(); ++w) words_[w] |= other.words_[w];
  }
  /// Frees the empty words at the end.
  void trim() {
    while (!words_.empty() && (words_.back() | words_[words_.size() - 2]) == 0)
      words_.resize(words_.size() - 2);
    words_.shrink_to_fit();
  }

 private:
  static std::size_t words_for(std::size_t bound) { return (bound + 127) / 128 * 2; }

  std::vector<std::uint64_t> words_;
};

}  // namespace sgtab
