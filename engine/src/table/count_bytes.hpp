// The inner loop of a table's statistics, for values of one byte. It stands apart from Tally because it is
// compiled once for each vector target.
#pragma once

#include <cstdint>
#include <span>

#include "base/simd.hpp"

namespace sgtab {

/// Counts values that lie in least .. least + counts.size() - 1 into `counts`, which starts at zero.
void count_bytes(SimdTarget target, std::span<const std::uint8_t> values, std::uint8_t least,
                 std::span<std::uint64_t> counts);

}  // namespace sgtab
