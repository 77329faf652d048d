// Only values from releases that left no mark can be suspect. kernels/old_faults.hpp knows which of them each
// fault could reach; this file names the fault, and words the warning.

#include "table/origin.hpp"

namespace sgtab {

KnownFault known_fault(const UnmarkedValues& table) {
  if (may_read_before_heap_zero(table)) return KnownFault::far_outcomes;
  return may_keep_stale_marks(table) ? KnownFault::octal_marks : KnownFault::none;
}

std::string_view describe(KnownFault fault) {
  switch (fault) {
    case KnownFault::far_outcomes:
      return "it may be from sgtab 0.1.1 or earlier, which could get outcomes past heap 2^28 wrong";
    case KnownFault::octal_marks:
      return "it may be from sgtab 0.1.0, which could get an octal game with large values or deep splits "
             "wrong";
    default: return "";
  }
}

}  // namespace sgtab
