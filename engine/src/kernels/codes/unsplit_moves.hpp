// The moves of a finite code that leave one heap, or none. There are at most as many as digits, so every
// method for the splits simply visits them all for each heap.
#pragma once

#include "kernels/codes/split_search.hpp"

namespace sgtab {

class UnsplitMoves {
 public:
  explicit UnsplitMoves(const Code& code)
      : code_(code), last_place_(code.last_place()), places_(code.places_with(Code::kOneHeap)) {}

  /// Visits the value that each leaves. `own` is where the heap's value will be.
  template <class Visit>
  void for_each_value(Heap heap, const Nimber* own, Visit visit) const {
    if (heap <= last_place_ && (code_.digit(heap) & Code::kNoHeap) != 0) visit(Nimber{0});
    for (const Heap place : places_) {
      if (place < heap) visit(*(own - place));
    }
  }

 private:
  const Code& code_;
  Heap last_place_;
  std::vector<Heap> places_;
};

}  // namespace sgtab
