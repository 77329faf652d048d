// The sink that gathers a table's statistics, block by block or at a stroke from a period.
#pragma once

#include "games/game.hpp"
#include "table/block_stream.hpp"
#include "table/parity_tally.hpp"

namespace sgtab {

/// Where a period answers, the statistics of a longer range have no digest.
constexpr Heap kLastDigestedHeap = 10'000'000'000;

class Counter final : public BlockSink {
 public:
  /// One that is only there to be saved, where nothing is counted.
  Counter() = default;
  Counter(const Game& game, Kind kind, SimdTarget simd);

  void prepare(Block& block) const override;
  void take(Block& block) override;

  /// Whether it has passed over a block that was by a period. One of the next two must then count them all.
  [[nodiscard]] bool has_gaps() const { return has_gaps_; }
  /// These replace what was counted, with the heaps before `end`.
  void count_by_period(ValueSource& cycle, const Repeat& repeat, Heap end);
  void count_staircase(const Staircase& stairs, Heap end) { tally_ = Tally::of_staircase(stairs, end); }

  /// With no digest. `depth` goes into the sparse space, if the game has both.
  [[nodiscard]] Stats stats(Heap last, std::optional<Heap> depth) const;

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  Traits traits_;
  SimdTarget simd_ = SimdTarget::scalar;
  Tally tally_;
  std::optional<ParityTally> by_parity_;  // For the values of a game that may split.
  bool has_gaps_ = false;
};

}  // namespace sgtab
