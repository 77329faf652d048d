// What a sweep is run for: a period, statistics, or a table to store. Each takes a fresh Sweep.
#pragma once

#include "sgtab/survey.hpp"
#include "table/sweep.hpp"

namespace sgtab {

Period find_period(Sweep& sweep);
/// After find_period(), which gave `period`.
Profile profile_of(Sweep& sweep, const Period& period);

Stats count_values(Sweep& sweep);

struct StoredBlocks {
  Period period;
  Heap heaps = 0;
  unsigned width = 1;
  Hash digest{};
  Heap depth = 0;
  Origin origin{};
};

/// Writes the blocks to the job's journal. With a proved period they stop at `least` heaps, or at the end of
/// its first lap if that is later.
StoredBlocks store_blocks(Sweep& sweep, Heap least, const EarlierValues& earlier);

}  // namespace sgtab
