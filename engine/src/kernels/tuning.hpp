// Sizes that trade one cost against another. None can change a result.
#pragma once

#include <cstddef>

#include "sgtab/natural.hpp"

namespace sgtab::tuning {

/// Heaps that one pass of byte shuffles covers. Longer spreads each call's set-up, but leaves more moves to
/// the dearer tiers below it.
constexpr Heap kSlice = 256;
/// Moves in one pass over a slice. Their cache lines must stay in L1 for the passes on higher values.
constexpr std::size_t kMoveGroup = 48;

/// From this smallest move on, vector steps of that length beat the scalar chain.
constexpr Heap kShortestStep = 10;

/// Heaps that the mex chain takes between two vector steps.
constexpr Heap kChainGroup = 32;
/// Moves below this stay scalar: a vector load of fresh scalar stores must wait until they retire.
constexpr Heap kScalarMoves = 32;

/// Heaps between two meetings of the threads. Longer meets less often, but leaves fewer moves far.
constexpr Heap kWordTile = 16384;
/// Heaps times moves in the shortest tile that is worth a meeting.
constexpr Heap kLeastTileWork = 131072;
/// With fewer far moves, handing their marks to another core costs more than it saves.
constexpr std::size_t kFewestFarMoves = 6;
/// As kWordTile, where values pass one word and a heap costs far more.
constexpr Heap kRowTile = 2048;

/// One losing heap in this many, or fewer: marking from each of them beats shifting all the bits.
constexpr Heap kSieveSpacing = 128;

/// The ranges kernel pays about this many one-hot moves for each range; the bits kernel's are far cheaper.
constexpr double kMovesPerRange = 48;
constexpr double kOutcomeMovesPerRange = 2048;
/// The witness kernel gets a trial from this many moves, if one amount in kDenseSpacing is a move.
constexpr double kFewestDenseMoves = 400;
constexpr double kDenseSpacing = 40;

}  // namespace sgtab::tuning
