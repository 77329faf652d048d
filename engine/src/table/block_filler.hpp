// Cuts a sequence into blocks, a short stretch of work at a time, so that a sweep can pause within a block.
//
//     0 ... next()             blocks that were handed over
//     next() ... reached()     the block being filled
//     ... end()
#pragma once

#include "table/block_stream.hpp"
#include "table/sequence.hpp"

namespace sgtab {

class BlockFiller {
 public:
  explicit BlockFiller(Sequence& sequence) : sequence_(sequence), end_(sequence.problem().last + 1) {}

  [[nodiscard]] Heap next() const { return next_; }
  [[nodiscard]] Heap reached() const { return next_ + partial_.size(); }
  [[nodiscard]] Heap end() const { return end_; }
  [[nodiscard]] const Values& partial() const { return partial_; }

  /// `partial` has the values from `next` on, if any are known.
  void start_at(Heap next, Values partial = {});
  void end_at(Heap end) { end_ = end; }
  /// The heaps before `end` come from `values`, and need no computing.
  void take_first_from(ValueSource& values, Heap end);

  /// Adds to the block. If it throws, the block holds what is known.
  void fill_for_a_while();
  [[nodiscard]] bool is_block_whole() const { return reached() == block_end(); }
  void hand_over(Block& block);
  /// A copy of the block as far as it is filled.
  [[nodiscard]] Block unfinished_block() const;

  /// Goes on without the values, where no sink wants them. If it throws, next() is still up to date.
  void skim_for_a_while();

 private:
  [[nodiscard]] Heap block_end() const {
    return next_ + std::min(kBlockHeaps - next_ % kBlockHeaps, end_ - next_);
  }
  void label(Block& block) const;

  Sequence& sequence_;
  Heap end_;
  Heap next_ = 0;
  Values partial_;
  ValueSource* first_values_ = nullptr;
  Heap first_values_end_ = 0;
};

}  // namespace sgtab
