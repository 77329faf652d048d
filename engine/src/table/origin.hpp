// Where a table's values come from, and whether a fault of that release may have spoilt them.
#pragma once

#include <string_view>

#include "base/values.hpp"
#include "base/version.hpp"
#include "games/game.hpp"
#include "sgtab/options.hpp"

namespace sgtab {

/// Files hold these numbers. docs/checking.md describes each.
enum class KnownFault : std::uint8_t { none, far_outcomes, octal_marks };
constexpr KnownFault kLastKnownFault = KnownFault::octal_marks;

struct Origin {
  Version made_by;  ///< The oldest release that computed any of the values.
  KnownFault fault = KnownFault::none;
};

/// The first heaps of a table, as a release before 0.1.2 computed them.
struct UnmarkedValues {
  const Game& game;
  Kind kind;
  Heap heaps;
  Heap depth;           ///< As Kernel::depth(), if `values` is given.
  ValueSource* values;  ///< Read only for an octal game. Null if no more than its outcomes are known.
};

/// Errs on the side of suspicion.
KnownFault known_fault(const UnmarkedValues& table);

/// For people. Empty for none.
std::string_view describe(KnownFault fault);

}  // namespace sgtab
