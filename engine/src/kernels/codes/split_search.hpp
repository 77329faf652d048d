// Settles one value for one heap, where the marks of its block leave it open.
//
// A *witness* is a split that gives the value. A *scan* tries all splits, by rising smaller part; a *probe*
// tries the one split that has a given heap as a part. The *depth* is the largest smaller part that any value
// has needed so far, and a split is *deep* if its smaller part passes it. Only a scan raises the depth, as
// only a scan shows that no shallower split would do.
#pragma once

#include <utility>

#include "games/codes/code.hpp"
#include "kernels/codes/routines.hpp"

namespace sgtab {

struct RareHeap {
  Heap heap = 0;
  Nimber value = 0;
};

/// A heap, and where the values of its splits' parts lie.
struct SplitHeap {
  Heap heap = 0;
  const Nimber* head = nullptr;  ///< Heap 0's value.
  const Nimber* own = nullptr;   ///< Where this heap's value will be.
};

class SplitSearch {
 public:
  /// No smaller part passes `reach`. The depth so far is `depth`.
  SplitSearch(const Code& code, SimdTarget simd, Heap reach, Heap depth);

  /// The largest smaller part that a search has needed.
  [[nodiscard]] Heap depth() const { return depth_; }
  /// What the searches have cost since the last call, in shifted rows.
  float take_cost() { return std::exchange(cost_, 0); }

  /// Whether a split whose smaller part is at most `most`, and within reach, has the value.
  bool scan(const SplitHeap& at, Nimber value, Heap most);
  /// As scan() with no bound, but first tries the splits that lately gave this value.
  bool find_witness(const SplitHeap& at, Nimber value);
  /// The smaller part of some split that has the value, and one of these heaps as a part; else 0.
  Heap probe(const SplitHeap& at, Nimber value, std::span<const RareHeap> heaps);

 private:
  struct Split {
    Heap place = 0;  ///< Of the digit.
    Heap part = 0;   ///< The smaller one. 0 for no split.
  };
  /// A split, as the distance back to its larger part and the value that is wanted there.
  struct Witness {
    Heap distance = 0;
    Nimber value = 0;
  };

  /// The latest first. Its room grows with each hit and shrinks with each miss.
  struct WitnessCache {
    std::vector<Witness> splits;
    std::size_t room = 0;
  };

  Split least_split(const SplitHeap& at, Nimber value, Heap most);

  const Code* code_;
  SplitRoutines routines_;
  std::vector<Heap> places_;
  Heap reach_;
  Heap depth_;
  float cost_ = 0;
  std::vector<WitnessCache> witnesses_;  // By value.
};

}  // namespace sgtab
