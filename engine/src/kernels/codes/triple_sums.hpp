// The values of all splits into three heaps: those of each split into two, XORed with a third heap's.
//
// XORing a set moves its bits. The third heaps are grouped by their low seven bits, so that each costs only
// whole vectors, and each group's bits are moved once. Say that third heaps with the values 2 and 130 leave
// totals whose splits in two give {0, 1} and {4}. Both are in group 2. The 128 in 130 only picks another
// vector, so the group's union is {0, 1, 132}. One XOR with 2 then gives {2, 3, 134}.
#pragma once

#include <array>

#include "kernels/codes/value_set.hpp"
#include "sgtab/natural.hpp"

namespace sgtab {

class TripleSums {
 public:
  /// For each heap from 1 on.
  void add_heap(Heap heap, std::uint32_t value) {
    groups_[value % kGroups].push_back({static_cast<std::uint32_t>(heap), value / kGroups});
  }

  /// pairs[m] holds the values of the splits of m into two. All values are below `bound`, a power of two.
  [[nodiscard]] ValueSet of(Heap total, std::span<const ValueSet> pairs, std::size_t bound,
                            unsigned threads) const;

 private:
  static constexpr unsigned kGroups = 128;
  struct Third {
    std::uint32_t heap;
    std::uint32_t high_bits;  ///< Of its value.
  };
  struct Sum;

  std::array<std::vector<Third>, kGroups> groups_;
};

}  // namespace sgtab
