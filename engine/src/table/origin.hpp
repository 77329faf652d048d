// Where a table's values come from, and whether a fault of that release may have spoilt them.
#pragma once

#include <string_view>

#include "base/version.hpp"
#include "kernels/old_faults.hpp"

namespace sgtab {

/// Files hold these numbers. docs/checking.md describes each.
enum class KnownFault : std::uint8_t { none, far_outcomes, octal_marks };
constexpr KnownFault kLastKnownFault = KnownFault::octal_marks;

struct Origin {
  Version made_by;  ///< The oldest release that computed any of the values.
  KnownFault fault = KnownFault::none;
};

/// Errs on the side of suspicion.
KnownFault known_fault(const UnmarkedValues& table);

/// For people. Empty for none.
std::string_view describe(KnownFault fault);

}  // namespace sgtab
