// How one table uses many threads. Heaps are cut into tiles: runs of consecutive heaps, filled in order. A
// move of two tiles or more reads only values that are final before the previous tile begins, so other
// threads apply such "far" moves to the next tile while this thread fills the current one. They share that
// work in pieces, and leave marks: for each heap, which values they found among its options.
//
// With tiles of 100, while heaps 200 to 299 are filled, the moves from 200 on are far for heaps 300 to 399:
// the latest value that they read is that of heap 399 - 200 = 199.
#pragma once

#include <algorithm>
#include <span>

#include "base/parallel.hpp"
#include "kernels/kernel.hpp"

namespace sgtab {

using Moves = std::span<const Heap>;

/// The sorted moves that lie in [from, end).
inline Moves moves_between(Moves moves, Heap from, Heap end) {
  return {std::ranges::lower_bound(moves, from), std::ranges::lower_bound(moves, std::max(from, end))};
}

struct Tile {
  Heap first = 0;
  Heap end = 0;
  Heap far_from = kNoLimit;  ///< Moves from this one on were applied ahead of time.
  unsigned slot = 0;         ///< 0 and 1 in turn: which buffer holds their marks.

  [[nodiscard]] Heap size() const { return end - first; }
};

class TiledKernel : public Kernel {
 public:
  bool advance_to(Heap end) final {
    while (computed_ < end) {
      const bool is_planned = next_.first == computed_ && next_.size() != 0;
      if (!is_planned) next_ = tile_at(computed_, 0);
      const Tile tile = next_;
      next_ = tile_at(tile.end, 1 - tile.slot);
      make_room(needed_, tile.first, next_.end);
      next_.far_from = next_.end - tile.first;
      const std::size_t pieces = next_.size() == 0 ? 0 : plan_far(next_, tile.first);
      if (pieces == 0) next_.far_from = kNoLimit;
      keep_alive_();
      bool fits = true;
      const auto fill_tile = [&] { fits = fill(tile); };
      const auto mark_piece = [&](std::size_t piece) {
        if (piece > 0) keep_alive_();
        mark_far(next_, piece);
      };
      run_beside(threads_, fill_tile, pieces, mark_piece);
      if (!fits) return false;
      computed_ = tile.end;
    }
    needed_ = std::max(needed_, end);
    return true;
  }

 protected:
  TiledKernel(const Problem& problem, const Start& start)
      : keep_alive_(problem.keep_alive),
        threads_(problem.machine.threads),
        bound_(problem.slides ? kNoLimit : round_up(problem.last + 1, kRestartStep)),
        computed_(start.heap),
        needed_(start.heap) {}

  [[nodiscard]] unsigned threads() const { return threads_; }

  /// A multiple of kRestartStep.
  [[nodiscard]] virtual Heap tile_size(Heap first) const = 0;
  /// As History::make_room, in heaps.
  virtual void make_room(Heap needed, Heap filled, Heap end) = 0;
  /// Runs alone, with heaps before `filled` final. Returns the pieces of far work; 0 leaves all to fill().
  virtual std::size_t plan_far(const Tile& tile, Heap filled) = 0;
  /// Runs beside fill() of the tile before, and beside the other pieces.
  virtual void mark_far(const Tile& tile, std::size_t piece) = 0;
  /// Returns false if the values outgrow this kernel.
  virtual bool fill(const Tile& tile) = 0;

 private:
  [[nodiscard]] Tile tile_at(Heap first, unsigned slot) const {
    return {first, std::min(bound_, first + tile_size(first)), kNoLimit, slot};
  }

  KeepAlive keep_alive_;
  unsigned threads_;
  Heap bound_;  // No tile passes it.
  Heap computed_;
  Heap needed_;  // As far as the caller has asked; whole tiles may reach further.
  Tile next_;
};

}  // namespace sgtab
