// A stretch of work lasts until the block is whole, or for longest_stretch().

#include "table/block_filler.hpp"

namespace sgtab {

void BlockFiller::start_at(Heap next, Values partial) {
  next_ = next;
  partial_ = std::move(partial);
}

void BlockFiller::take_first_from(ValueSource& values, Heap end) {
  first_values_ = &values;
  first_values_end_ = end;
}

void BlockFiller::fill_for_a_while() {
  try {
    if (reached() < first_values_end_) {
      const std::size_t count = std::min(block_end(), first_values_end_) - reached();
      first_values_->append_to(partial_, reached(), count);
    }
    if (!is_block_whole()) sequence_.advance_to(block_end(), &partial_, Clock::now() + longest_stretch());
  } catch (...) {
    // A step that was cut short may have left values that the sequence doesn't count.
    partial_.resize(std::clamp(sequence_.known(), next_, reached()) - next_);
    throw;
  }
}

void BlockFiller::skim_for_a_while() {
  try {
    sequence_.advance_to(block_end(), nullptr, Clock::now() + longest_stretch());
  } catch (...) {
    next_ = sequence_.known();
    throw;
  }
  next_ = sequence_.known();
}

void BlockFiller::hand_over(Block& block) {
  std::swap(block.values, partial_);  // The block comes empty, and its memory is used again.
  label(block);
  next_ += block.values.size();
}

Block BlockFiller::unfinished_block() const {
  Block block;
  block.values = partial_;
  label(block);
  return block;
}

void BlockFiller::label(Block& block) const {
  block.first = next_;
  block.depth = sequence_.kernel().depth();
  // Counting by a period costs one lap, which pays only if more than that is left.
  const bool period_pays = sequence_.period_answers() && sequence_.repeat()->end() < end_ - next_;
  block.is_by_period = period_pays || sequence_.plan().is_closed_form();
  if (!sequence_.derives_outcomes()) return;
  block.origin = std::move(block.values);
  block.values = outcomes_of(block.origin);
}

}  // namespace sgtab
