// In Lasker's Nim a heap's value is its size, but that sizes of 3 and 4 modulo 4 trade theirs. Given two
// values modulo 4, their sum and their nim-sum fix the bits that they share, and the others go either way.
//
// To split 38 with the nim-sum 20, try values that are both 1 modulo 4, and so equal to their heaps. The
// *free* bits 4 and 16 each go to one part. That leaves 38 - 1 - 1 - 20 = 16, so both have the bit 8. The
// smaller part takes no free bit, or the 4: the splits are 9 + 29 and 13 + 25.

#include <algorithm>

#include "base/big_natural.hpp"
#include "play/codes/lasker_splits.hpp"

namespace sgtab {
namespace {

// A heap less its value, by the value modulo 4.
int excess(unsigned low_bits) {
  if (low_bits == 3) return 1;
  return low_bits == 0 ? -1 : 0;
}

}  // namespace

std::vector<Parts> lasker_splits(const Natural& total, const Natural& value, std::size_t most) {
  const BigInt tokens = BigNatural::unwrap(total);
  const BigInt differing = BigNatural::unwrap(value);
  const BigInt free_bits = differing >> 2 << 2;  // The lowest two are tried in turn.
  std::vector<Parts> splits;
  for (unsigned low = 0; low < 4; ++low) {
    const unsigned other_low = low ^ (differing & 3).convert_to<unsigned>();
    const BigInt twice_shared = tokens - excess(low) - excess(other_low) - low - other_low - free_bits;
    // The shared bits lie above the lowest two, and none is free.
    const bool is_possible =
        twice_shared >= 0 && twice_shared % 8 == 0 && (twice_shared / 2 & free_bits) == 0;
    if (!is_possible) continue;
    BigInt chosen = 0;  // The free bits of the smaller part.
    for (std::size_t found = 0; found < most;) {
      const BigInt smaller = twice_shared / 2 + chosen + low + excess(low);
      if (2 * smaller > tokens) break;
      if (smaller > 0) {
        splits.push_back({BigNatural::wrap(smaller), BigNatural::wrap(tokens - smaller)});
        ++found;
      }
      if (chosen == free_bits) break;
      // Counts up within the free bits: sets the lowest that isn't chosen, and clears those below it.
      const BigInt next_bit = BigInt(1) << lsb(free_bits ^ chosen);
      chosen = chosen / next_bit * next_bit + next_bit;
    }
  }
  std::ranges::sort(splits);
  splits.resize(std::min(splits.size(), most));
  return splits;
}

}  // namespace sgtab
