// Shifting a bitset of heaps by a move gives all the heaps that reach one of them by that move, 64 to a word.
// The heaps {0, 2}, shifted by 1, 3 and 4 and ORed together, give {1, 3, 4, 5, 6}.
#pragma once

#include <cstdint>

#include "base/bits.hpp"
#include "kernels/tiled.hpp"

namespace sgtab {

/// Words that one step of the routine below covers.
constexpr std::size_t kShiftedWords = 8;

/// For each shift, ORs into `out` the bits that lie that far before those of `words`:
/// bit i of out |= bit (i - shift) of words. `count` is a multiple of kShiftedWords.
/// It reads, but doesn't use, up to one word more at either end.
using OrShifted = void (*)(const std::uint64_t* words, Moves shifts, std::uint64_t* out, std::size_t count);
OrShifted or_shifted_routine(SimdTarget target);

/// Appends the outcomes of `count` heaps, from bit `offset` of a bitset of losing heaps on.
void append_outcomes(Values& out, const std::uint64_t* losing, std::size_t offset, std::size_t count);

}  // namespace sgtab
