// The faults that released kernels had. Each test says whether one may have touched some values.
#pragma once

#include "base/values.hpp"
#include "games/game.hpp"

namespace sgtab {

/// The first heaps of a table, as a release before 0.1.2 computed them.
struct UnmarkedValues {
  const Game& game;
  Kind kind;
  Heap heaps;
  Heap depth;           ///< As Kernel::depth(), if `values` is given.
  ValueSource* values;  ///< Read only for an octal game. Null if no more than its outcomes are known.
};

bool may_read_before_heap_zero(const UnmarkedValues& table);
bool may_keep_stale_marks(const UnmarkedValues& table);

}  // namespace sgtab
