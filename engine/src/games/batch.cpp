// Conversions between lists of moves, masks and FewMoves.

#include "games/batch.hpp"

#include "base/bits.hpp"

namespace sgtab {
namespace {

std::vector<Heap> moves_of_mask(std::uint64_t mask) {
  std::vector<Heap> moves;
  for_each_bit(mask, [&](unsigned bit) { moves.push_back(bit + 1); });
  return moves;
}

}  // namespace

FewMoves FewMoves::of(std::span<const Heap> sorted) {
  FewMoves few;
  if (sorted.empty() || sorted.size() > kMost || sorted.back() > kLargest) return few;
  for (const Heap move : sorted) few.moves[few.count++] = static_cast<std::uint16_t>(move);
  return few;
}

FewMoves FewMoves::of_mask(std::uint64_t mask) { return of(moves_of_mask(mask)); }

std::uint64_t mask_of(std::span<const Heap> sorted) {
  if (sorted.empty() || sorted.back() > 64) return 0;
  std::uint64_t mask = 0;
  for (const Heap move : sorted) mask |= std::uint64_t{1} << (move - 1);
  return mask;
}

Rule rule_of_mask(std::uint64_t mask) { return Rule::subtraction(moves_of_mask(mask)); }

}  // namespace sgtab
