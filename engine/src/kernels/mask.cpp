// One Walsh-Hadamard transform of the counts rates every mask at once: it gives each mask's rare heaps less
// its common ones. A count's key is its value with the heap's parity as one more bit, the lowest, so masks
// with a parity are rated by the same transform.

#include "kernels/mask.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sgtab {
namespace {

using Parity = SparseSpace::Parity;
using SignedCount = __int128_t;  // A count may have 64 bits.

// Afterwards sums[m] is the count of keys with an even number of bits in m, less that of the others.
void walsh_hadamard(std::vector<SignedCount>& sums) {
  for (std::size_t half = 1; half < sums.size(); half *= 2) {
    for (std::size_t first = 0; first < sums.size(); first += 2 * half) {
      for (std::size_t i = first; i < first + half; ++i) {
        const SignedCount difference = sums[i] - sums[i + half];
        sums[i] += sums[i + half];
        sums[i + half] = difference;
      }
    }
  }
}

}  // namespace

RatedMask sparsest_mask(Parity split_parity, std::span<const std::uint64_t> counts) {
  std::vector<SignedCount> sums(std::bit_ceil(std::max<std::size_t>(counts.size(), 4)));
  std::ranges::copy(counts, sums.begin());
  walsh_hadamard(sums);
  const SignedCount all_heaps = sums[0];
  const auto rated = [&](std::uint64_t bits, Parity parity) {
    const std::uint64_t key_mask = 2 * bits + (parity == Parity::none ? 0 : 1);
    const SignedCount rare_less_common = parity == Parity::odd ? -sums[key_mask] : sums[key_mask];
    return RatedMask{{bits, parity}, static_cast<std::uint64_t>((all_heaps + rare_less_common) / 2)};
  };
  RatedMask best = rated(1, Parity::none);
  for (const Parity parity : {Parity::none, split_parity}) {
    for (std::uint64_t bits = 1; bits < sums.size() / 2; ++bits) {
      if (const RatedMask other = rated(bits, parity); other.rare_heaps < best.rare_heaps) best = other;
    }
  }
  return best;
}

}  // namespace sgtab
