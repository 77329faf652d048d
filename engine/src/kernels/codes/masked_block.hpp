// The sparse-space method. A mask calls a value *rare* if it has an even number of the mask's bits, and else
// *common*; so too a heap, by its value. Two common values XOR to a rare one, so a split gives a common value
// only if one part is rare, and such heaps are few. Most splits give a rare value, so a *witness*, one split
// that gives it, is soon found.
//
// Kayles (0.77) has G(1..14) = 1 2 3 1 4 3 2 1 4 2 6 4 1 2. With the mask 7, the rare heaps are 3, 6 and 11.
// Heap 15 leaves 13 or 14 tokens. Whole, or split with a rare part, they give the common values 1, 2 and 4,
// but not 7. The rare 0, 3, 5 and 6 have the witnesses 1 + 13, 4 + 10, 1 + 12 and 2 + 12. So G(15) = 7.
//
// A *mark* is a bit that says that a value is an option of a heap. A block is first marked from the heaps
// before it, on all threads (*far* marks), and as it fills, from its own (*near* marks). Each heap takes the
// least unmarked, or *open*, value that turns out to be no option. Marks only ever save work: whatever they
// leave open is searched, so any mask and any budget give the same values.
#pragma once

#include "kernels/codes/far_marks.hpp"
#include "kernels/codes/near_marks.hpp"
#include "kernels/codes/octal_table.hpp"
#include "kernels/codes/unsplit_moves.hpp"

namespace sgtab {

class MaskedBlock {
 public:
  MaskedBlock(const Problem& problem, OctalTable& table, SplitSearch& search);

  [[nodiscard]] Heap size() const { return far_.size(); }
  void start(Heap first);
  /// Returns the next heap: `end`, or an earlier one if a value has outgrown the block.
  Heap fill(Heap from, Heap end);
  /// Whether the last value passed those that the block has marks for.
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
  std::size_t listed_rare_ = 0;     // The rare heaps that the block's marks cover.
  std::vector<std::uint64_t> row_;  // The marks of one heap: a bit for each value.
};

}  // namespace sgtab
