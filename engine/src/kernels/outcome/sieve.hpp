#pragma once

#include <vector>

#include "kernels/tiled.hpp"

namespace sgtab {

/// The losing heaps as a list, for games that have few: each of them marks the heaps that reach it.
class LosingList {
 public:
  static constexpr Heap kGranule = 512;

  /// Reads on in the bitset of losing heaps, up to a multiple of kGranule.
  void extend(const std::uint64_t* losing, Heap end);

  /// Sets the bit of each heap in [first, first + count) that one of the moves takes to a listed heap.
  void mark(Heap first, std::size_t count, Moves moves, std::uint64_t* winning) const;

 private:
  std::vector<std::uint32_t> heaps_;    // Their low halves: a segment is far shorter than 2^32.
  std::vector<std::size_t> before_{0};  // How many are below each multiple of kGranule.
};

}  // namespace sgtab
