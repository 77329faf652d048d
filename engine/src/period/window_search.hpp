// Finds the period of a sliding run without a second pass over it.
//
// A window is enough consecutive values to decide the next. A sliding run holds only its newest window, and
// snapshots of earlier ones, a spacing apart. From the newest window the search walks one spacing further,
// and looks each window on the way up among the snapshots. If the run has entered its cycle and gone round it
// once, one of those windows lies exactly one period after a snapshot.
//
// sub:2,5,7 has windows of 7. Say that its snapshots end at 8, 16 and 24, and the newest window at 28. Of the
// windows that end at 29 to 36, the one at 30 equals the snapshot at 8. So the period is 22.
#pragma once

#include <functional>
#include <optional>

#include "kernels/snapshots.hpp"
#include "period/repeat.hpp"

namespace sgtab {

/// Finds the least period and preperiod whenever preperiod + period + window <= newest.end(), and sometimes
/// a little sooner. `newest` ends at a multiple of kRestartStep, and before snapshots.next().
std::optional<Repeat> search_windows(const Plan& plan, Snapshots& snapshots, HeldValues& newest,
                                     bool arithmetic);

}  // namespace sgtab
