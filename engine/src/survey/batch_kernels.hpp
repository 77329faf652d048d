// Kernels that take many small games and give their least periods and preperiods, proved by a repeated
// window. Each looks only so far; what it leaves has a period of 0, and goes to the next.
#pragma once

#include <span>

#include "base/keep_alive.hpp"
#include "base/simd.hpp"
#include "games/numbering.hpp"
#include "period/repeat.hpp"

namespace sgtab {

constexpr const char* kBitSlicedName = "bit-sliced";
constexpr const char* kSteppingName = "stepping";

/// Solves rules that have a mask, unless fewer than `fewest` are left to share a vector.
void solve_bit_sliced(const Batch& batch, Kind kind, SimdTarget target, std::size_t fewest,
                      std::span<Repeat> results, const KeepAlive& keep_alive);

/// Solves rules that have few moves.
void solve_by_stepping(const Batch& batch, Kind kind, SimdTarget target, std::span<Repeat> results,
                       const KeepAlive& keep_alive);

}  // namespace sgtab
