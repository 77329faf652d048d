#include "table/origin.hpp"

namespace sgtab {
namespace {

// The bits kernel read before its buffer, where a move of 2^28 or more became legal. That took 64 moves.
bool may_read_before_heap_zero(const UnmarkedValues& table) {
  constexpr Heap kFirstLongPiece = Heap{1} << 28;
  constexpr double kFewestMoves = 64;
  const MoveSet& moves = table.game.moves;
  if (table.kind != Kind::outcome || table.game.family != Game::Family::subtraction) return false;
  const Heap longest_move = moves.is_finite() ? moves.largest() : table.heaps;
  return std::min(longest_move, table.heaps) > kFirstLongPiece &&
         moves.count_bound(table.heaps) >= kFewestMoves;
}

// The sparse kernel kept a stale mark once values reached 320, and could keep another past a depth of 5,120.
bool may_keep_stale_marks(const UnmarkedValues& table) {
  constexpr std::uint64_t kFirstUnsafeValue = 320;
  constexpr Heap kFirstUnsafeDepth = 5120;
  if (!table.game.splits() || !table.game.code().is_octal()) return false;
  if (table.depth >= kFirstUnsafeDepth) return true;
  if (table.values == nullptr) {
    const Code& code = table.game.code();
    const Heap most_options =
        code.digits.size() + code.places_with(Code::kTwoHeaps).size() * (table.heaps / 2);
    return most_options >= kFirstUnsafeValue;
  }
  bool is_large = false;
  for (Heap first = 0; first < table.heaps && !is_large; first += kBlockHeaps) {
    const Values block = table.values->read(first, std::min(kBlockHeaps, table.heaps - first));
    is_large = block.visit([](auto cells) { return std::uint64_t{largest_of(cells)} >= kFirstUnsafeValue; });
  }
  return is_large;
}

}  // namespace

KnownFault known_fault(const UnmarkedValues& table) {
  if (may_read_before_heap_zero(table)) return KnownFault::far_outcomes;
  return may_keep_stale_marks(table) ? KnownFault::octal_marks : KnownFault::none;
}

std::string_view describe(KnownFault fault) {
  switch (fault) {
    case KnownFault::far_outcomes:
      return "it may be from sgtab 0.1.1 or earlier, which could get outcomes past heap 2^28 wrong";
    case KnownFault::octal_marks:
      return "it may be from sgtab 0.1.0, which could get an octal game with large values or deep splits "
             "wrong";
    default: return "";
  }
}

}  // namespace sgtab
