// Applies the definition to runs of heaps, within the machine's threads and memory. If every value follows
// from those before it, all are right. So stored values can be checked in any order, on many threads.
#pragma once

#include "base/values.hpp"
#include "games/game.hpp"
#include "run/job.hpp"

namespace sgtab::verifying {

struct WrongValue {
  Heap heap = 0;
  std::uint64_t found = 0;
  std::uint64_t right = 0;
  Heap right_before = 0;  ///< How many heaps were checked before it.
};

/// The i-th of `count` places below `size`: one from each equal stretch, and the very last from the last.
std::uint64_t sampled_place(std::uint64_t i, std::uint64_t count, std::uint64_t size);

struct Checker {
  Job& job;
  Machine machine;

  /// The first of the heaps before `end`, or of a sample of them, that doesn't follow from those before it.
  [[nodiscard]] std::optional<WrongValue> first_wrong(const Game& game, Kind kind, ValueSource& values,
                                                      Heap end, std::optional<Heap> sample) const;
  /// The first `count` values, on one thread. Unless outcomes suffice, they are values, whatever the kind.
  [[nodiscard]] HeldValues compute(const Game& game, Kind kind, Heap count) const;
};

}  // namespace sgtab::verifying
