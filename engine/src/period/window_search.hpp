// Finds the period of a sliding run without a second pass over it. From the newest window the search walks
// one spacing further, and looks each window on the way up among the snapshots. If the run has entered its
// cycle and gone round it once, one of those windows lies exactly one period after a snapshot.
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
