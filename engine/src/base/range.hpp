// Runs of consecutive numbers.
#pragma once

#include <compare>
#include <span>

#include "sgtab/natural.hpp"

namespace sgtab {

/// The numbers first..last, both included.
struct Range {
  Heap first;
  Heap last;

  friend auto operator<=>(const Range&, const Range&) = default;
};

/// Whether the members of `a`, in rising order, come before those of `b` in a dictionary: 1,2,9 before 1,3.
/// Each list is sorted, and its ranges neither overlap nor touch.
bool members_precede(std::span<const Range> a, std::span<const Range> b);

}  // namespace sgtab
