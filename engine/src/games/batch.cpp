// Converts between the forms. The moves 1, 3 and 4 are the mask 0b1101. A set that doesn't fit a form gets an
// empty one, not an error, and is left to other kernels.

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
  for (const Heap move : sorted) {
    few.moves[few.count] = static_cast<std::uint16_t>(move);
    ++few.count;
  }
  return few;
}

FewMoves FewMoves::of_mask(std::uint64_t mask) { return of(moves_of_mask(mask)); }

std::uint64_t mask_of(std::span<const Heap> sorted) {
  if (sorted.empty() || sorted.back() > kLargestMoveOfMask) return 0;
  std::uint64_t mask = 0;
  for (const Heap move : sorted) mask |= std::uint64_t{1} << (move - 1);
  return mask;
}

Rule rule_of_mask(std::uint64_t mask) { return Rule::subtraction(moves_of_mask(mask)); }

}  // namespace sgtab
