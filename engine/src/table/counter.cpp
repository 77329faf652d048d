// Every game gets a Tally. One that splits heaps also gets a ParityTally, for its sparse space.

#include "table/counter.hpp"

namespace sgtab {

Counter::Counter(const Game& game, Kind kind, SimdTarget simd) : traits_(game.traits()), simd_(simd) {
  if (traits_.may_split() && kind == Kind::value) by_parity_.emplace();
}

void Counter::prepare(Block& block) const {
  if (!block.is_by_period) block.tally = Tally::of_block(block.first, block.values, simd_);
}

void Counter::take(Block& block) {
  has_gaps_ = has_gaps_ || block.is_by_period;
  if (has_gaps_) return;
  tally_.add(block.tally);
  if (by_parity_) by_parity_->add(block.first, block.values);
}

void Counter::count_by_period(ValueSource& cycle, const Repeat& repeat, Heap end) {
  tally_ = Tally::of_period(cycle, repeat, end, simd_);
  // With a saltus this takes a step for each heap. Values that are few enough to count keep that short.
  if (by_parity_ && tally_.has_counts()) by_parity_ = ParityTally::of_period(cycle, repeat, end);
}

Stats Counter::stats(Heap last, std::optional<Heap> depth) const {
  Stats stats = tally_.stats(last);
  if (!by_parity_ || !tally_.has_counts()) return stats;
  stats.sparse = by_parity_->sparse_space(traits_.split_parity);
  if (traits_.has_depth) stats.sparse->depth = depth;
  return stats;
}

void Counter::save(ByteWriter& out) const {
  tally_.save(out);
  out.put(has_gaps_);
  if (by_parity_) by_parity_->save(out);
}

void Counter::restore(ByteReader& in) {
  tally_.restore(in);
  in.read(has_gaps_);
  if (by_parity_) by_parity_->restore(in);
}

}  // namespace sgtab
