// Far marks: splits whose parts both lie before a block, for all its heaps at once and one value at a time.
//
// A split with the value v has parts with some values x and x ^ v. The *row* of a value has a bit for each
// heap with that value. Shifting the row of x ^ v by each listed heap of x marks those splits. In Kayles,
// heap 3 has the value 3, and the row of 2 starts with heaps 2, 7 and 10. Shifted by 3, and by 1 for the
// token that a move takes, it marks 3 ^ 2 = 1 as an option of heaps 6, 11 and 14.
//
// A common value takes every rare heap, and an unmarked heap then has no such split at all: the value is
// *ruled out*. A rare value takes only the heaps of the likeliest x, until nearly every heap is marked.
// masked_block.hpp defines rare, common and witness, and split_search.hpp the depth.
#pragma once

#include <functional>

#include "games/codes/code.hpp"
#include "kernels/codes/value_index.hpp"
#include "kernels/kernel.hpp"
#include "kernels/mask.hpp"

namespace sgtab {

class FarMarks {
 public:
  struct Block {
    Heap first = 0;
    Heap depth = 0;  ///< Only splits whose smaller part is at most this are marked.
    const ValueIndex* index = nullptr;
    Mask mask;
  };

  FarMarks(const Code& code, const Machine& machine);

  /// The heaps in a block.
  [[nodiscard]] Heap size() const { return size_; }
  void mark(const Block& block);
  /// Runs `fill`, which may use all below. Witnesses need no recent heap, so other threads meanwhile mark
  /// those of the next block.
  void mark_ahead_beside(const std::function<void()>& fill);

  /// Bit b: the value 64 * word + b is an option of heap first + i.
  [[nodiscard]] std::uint64_t options(std::size_t i, std::size_t word) const {
    return options_[64 * word + i % 64].words[i / 64];
  }
  /// Whether the value is common at heap first + i, and no split with a listed rare heap gives it.
  [[nodiscard]] bool is_ruled_out(std::size_t i, std::size_t value) const {
    return value < states_.size() && states_[value].ruled_out.test(i);
  }
  /// The value cost this much to settle for one heap, in shifted rows. Later blocks try harder to mark it.
  void charge(std::size_t value, float cost) {
    if (value < charges_.size()) charges_[value] += cost;
  }

 private:
  class Pass;

  /// Splitting digits that lie close together. They share the marks of each total that is left.
  struct Group {
    Heap last_place = 0;
    std::vector<unsigned> shifts;  ///< From each place to the last.
  };
  struct ValueState {
    HeapBits ruled_out;
    HeapBits witnessed;  ///< The heaps at which a witness has marked the value.
    float budget = 0;    ///< Shifted rows that a block may spend.
    std::size_t spent = 0;
    bool has_all_witnesses = false;
  };
  /// The rare heaps of one residue modulo 8. The small ones are within the block's depth, and the large
  /// ones leave another part that is. The deep ones leave no part within it.
  struct RareParts {
    std::span<const Part> small;
    std::span<const Part> deep;
    std::span<const Part> large;
  };

  void sort_rare_parts();
  [[nodiscard]] HeapBits heaps_where_common(std::size_t value, Heap first) const;
  void mark_witnesses(std::size_t value, Heap first, HeapBits& sum);
  void mark_value(std::size_t value, HeapBits& sum);

  SplitRoutines routines_;
  unsigned threads_;
  float budget_for_cost_;  // Searches run on one thread, and marks on all.
  std::vector<Group> groups_;
  Heap size_;
  HeapBits all_heaps_;
  Block block_;
  std::array<RareParts, 8> rare_;
  std::vector<HeapBits> options_;  // By value while they are marked, then transposed for options().
  std::vector<ValueState> states_;
  std::vector<float> charges_;
  Heap marked_ahead_ = 0;  // The first heap of the block whose witnesses the states hold.
  std::size_t spent_ = 0;
};

}  // namespace sgtab
