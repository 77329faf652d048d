// The serial part of the bits kernel. Under an inner move, one below 64, a heap depends on others in its own
// word. A heap is open while no move is known to win it. There are two ways to settle the open heaps.
//
// Take the moves {2, 3} and the heaps 0 to 7, all open. To walk: 0 loses and closes 2 and 3; 1 loses and
// closes 4; then 5 loses and closes 7, and 6 loses. To iterate: guess that all lose, and keep the open heaps
// that reach none of the guess. That gives {0, 1}, then {0, 1, 5, 6, 7}, then {0, 1, 5, 6}.
#pragma once

#include <bit>

#include "kernels/tiled.hpp"

namespace sgtab {

/// Settles the outcomes of 64 heaps at a time under the moves that are too short for vectors.
class WordStep {
 public:
  /// `moves` must outlive this.
  explicit WordStep(Moves moves) : moves_(moves), inner_(moves_between(moves, 0, 64)) {
    for (const Heap move : inner_) inner_mask_ |= std::uint64_t{1} << move;
    if (inner_.empty()) return;
    rounds_ = 63 / inner_.front();
    // A round costs about a cycle for each move; a walk, four for each losing heap and a missed branch.
    constexpr std::size_t kWalkCycles = 90;
    walk_ = rounds_ * (inner_.size() + 2) > kWalkCycles;
  }

  /// `losing` points at the word to settle; `winning` has the heaps that longer moves win.
  void settle(std::uint64_t* losing, std::uint64_t winning) const {
    for (const Heap move : inner_) winning |= losing[-1] >> (64 - move);
    for (const Heap move : moves_.subspan(inner_.size())) {
      const std::uint64_t* source = losing - move / 64;
      const std::uint64_t shifted = source[0] << move % 64;
      const std::uint64_t carried = source[-1] >> 1 >> (63 - move % 64);  // One shift by 64 is undefined.
      winning |= shifted | carried;
    }
    *losing = walk_ ? walk(~winning) : iterate(~winning);
  }

 private:
  // The lowest open heap loses, and closes those that reach it.
  [[nodiscard]] std::uint64_t walk(std::uint64_t open) const {
    std::uint64_t losing = 0;
    while (open != 0) {
      const std::uint64_t lowest = open & -open;
      losing |= lowest;
      const std::uint64_t closed = inner_mask_ * lowest;  // Shifts the mask up to that heap.
      open &= ~closed;
    }
    return losing;
  }

  // Each round settles as many more heaps as the smallest move is long.
  [[nodiscard]] std::uint64_t iterate(std::uint64_t open) const {
    std::uint64_t losing = open;
    for (std::size_t round = 0; round < rounds_; ++round) {
      std::uint64_t winning = 0;
      for (const Heap move : inner_) winning |= losing << move;
      losing = open & ~winning;
    }
    return losing;
  }

  Moves moves_;
  Moves inner_;                   // Those that can stay within a word.
  std::uint64_t inner_mask_ = 1;  // A bit for each of them, and bit 0 for the heap itself.
  std::size_t rounds_ = 0;
  bool walk_ = false;
};

}  // namespace sgtab
