// Which tables the fault of 0.1.0 and 0.1.1 in the bits kernel could reach.

#include "games/subtraction/subtraction.hpp"
#include "kernels/old_faults.hpp"

namespace sgtab {

// The bits kernel read before its buffer, where a move of 2^28 or more became legal. That took 64 moves.
bool may_read_before_heap_zero(const UnmarkedValues& table) {
  constexpr Heap kFirstLongPiece = Heap{1} << 28;
  constexpr double kFewestMoves = 64;
  if (table.kind != Kind::outcome || table.game.as<SubtractionGame>() == nullptr) return false;
  const MoveSet& moves = moves_of(table.game);
  const Heap longest_move = moves.is_finite() ? moves.largest() : table.heaps;
  const bool has_long_move = std::min(longest_move, table.heaps) > kFirstLongPiece;
  return has_long_move && moves.count_bound(table.heaps) >= kFewestMoves;
}

}  // namespace sgtab
