// Sparse spaces. A mask sorts heaps into rare and common ones, so that no split into two common heaps has the
// value that a common heap would have. Only splits with a rare part can then rule that value out.
//
// A heap is rare if its value has an even number of the mask's bits. Under the mask 0b110, the values 0, 1, 6
// and 7 are rare and 2 to 5 are common. Any two of the latter XOR to one of the former: 2 ^ 4 = 6.
#pragma once

#include <span>

#include "sgtab/table.hpp"

namespace sgtab {

struct Mask {
  std::uint64_t bits = 0;
  SparseSpace::Parity parity = SparseSpace::Parity::none;

  [[nodiscard]] bool is_rare(std::uint64_t value, Heap heap) const {
    // With a parity, rare and common trade places for the heaps of the other parity.
    const bool flipped =
        parity != SparseSpace::Parity::none && (heap % 2 == 0) != (parity == SparseSpace::Parity::even);
    return (__builtin_parityll(value & bits) == 0) != flipped;
  }

  friend bool operator==(const Mask&, const Mask&) = default;
};

struct RatedMask {
  Mask mask;
  std::uint64_t rare_heaps = 0;
};

/// counts[2v] is the number of even heaps with the value v, and counts[2v + 1] that of odd ones.
/// Two common heaps give a value whose bits have the parity of their total. That tells something about the
/// heap that they came from only if there is a Traits::split_parity.
/// A tie goes to a mask without parity, then to the smallest. O(values log values).
RatedMask sparsest_mask(SparseSpace::Parity split_parity, std::span<const std::uint64_t> counts);

}  // namespace sgtab
