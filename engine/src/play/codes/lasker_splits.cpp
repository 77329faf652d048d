// In Lasker's Nim a heap's value is its size, but that sizes of 3 and 4 modulo 4 trade theirs. Given two
// values modulo 4, their sum and their nim-sum fix the bits that they share, and the others go either way.

#include <algorithm>

#include "base/big_natural.hpp"
#include "play/codes/lasker_splits.hpp"

namespace sgtab {
namespace {

// A heap less its value, by the value modulo 4.
int excess(unsigned low_bits) { return low_bits == 3 ? 1 : (low_bits == 0 ? -1 : 0); }

}  // namespace

std::vector<Parts> lasker_splits(const Natural& total, const Natural& value, std::size_t most) {
  const BigInt tokens = BigNatural::unwrap(total);
  const BigInt differing = BigNatural::unwrap(value);
  const BigInt free_bits = differing >> 2 << 2;
  std::vector<Parts> splits;
  for (unsigned low = 0; low < 4; ++low) {
    const unsigned other_low = low ^ (differing & 3).convert_to<unsigned>();
    const BigInt twice_shared = tokens - excess(low) - excess(other_low) - low - other_low - free_bits;
    if (twice_shared < 0 || twice_shared % 8 != 0 || (twice_shared / 2 & free_bits) != 0) continue;
    BigInt chosen = 0;
    for (std::size_t found = 0; found < most;) {
      const BigInt smaller = twice_shared / 2 + chosen + low + excess(low);
      if (2 * smaller > tokens) break;
      if (smaller > 0)
        splits.push_back({BigNatural::wrap(smaller), BigNatural::wrap(tokens - smaller)}), ++found;
      if (chosen == free_bits) break;
      const BigInt next_bit = BigInt(1) << lsb(free_bits ^ chosen);
      chosen = chosen / next_bit * next_bit + next_bit;
    }
  }
  std::ranges::sort(splits);
  splits.resize(std::min(splits.size(), most));
  return splits;
}

}  // namespace sgtab
