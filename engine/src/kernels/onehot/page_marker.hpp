#pragma once

#include "kernels/onehot/planes.hpp"

namespace sgtab {

/// A page is a byte for each heap: its value less the page's base, or 255 if the value is on another page.
constexpr unsigned kPageValues = 192;
constexpr unsigned kMaxPages = 2;
using Pages = std::array<const std::uint8_t*, kMaxPages>;

/// Applies moves to a slice of heaps by byte shuffles. It knows where each plane's values first appear,
/// so that a long move, which reads early and small values, pays for fewer planes.
class PageMarker {
 public:
  explicit PageMarker(SimdTarget target) : routines_(plane_routines(target)) {}

  /// Takes note of final values, in order. Returns their largest.
  template <class T>
  T note(Heap first, std::span<const T> values) {
    const T largest = largest_of(values);
    for (; planes_ < kMaxPlanes && 8 * planes_ <= largest; ++planes_) first_heap_[planes_] = first;
    return largest;
  }

  /// Word w of heap first + i is at [w * stride + i]. Writes out = in | marks for the first `words` words,
  /// which must cover every value noted. `pages` point at heap `first`; `in` may be null.
  template <class Word>
  void mark(const Pages& pages, Heap first, std::size_t count, Moves moves, std::size_t words,
            std::size_t stride, const Word* in, Word* out) const {
    alignas(64) std::array<Plane, kMaxPlanes> marks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t p = 0; p < words * sizeof(Word); ++p) std::fill_n(marks[p].begin(), count, 0);
    mark_planes(pages, first, count, moves, marks.data());
    for (std::size_t w = 0; w < words; ++w) {
      const Word* word_in = in == nullptr ? nullptr : in + w * stride;
      if constexpr (sizeof(Word) == 4) {
        routines_.to_words32(&marks[w * sizeof(Word)], count, word_in, out + w * stride);
      } else {
        routines_.to_words64(&marks[w * sizeof(Word)], count, word_in, out + w * stride);
      }
    }
  }

 private:
  static constexpr unsigned kMaxPlanes = kMaxPages * kPageValues / 8;

  void mark_planes(const Pages& pages, Heap first, std::size_t count, Moves moves, Plane* marks) const {
    unsigned planes = planes_;
    while (!moves.empty()) {
      const Moves group = moves.first(std::min(moves.size(), tuning::kMoveGroup));
      moves = moves.subspan(group.size());
      while (planes > 0 && first_heap_[planes - 1] + group.front() >= first + count) --planes;
      for (unsigned p = 0; p < planes; p += kPlanesPerWord) {
        routines_.mark(pages[8 * p / kPageValues], group, count, 8 * p % kPageValues,
                       std::min(planes - p, kPlanesPerWord), planes <= kPlanesPerWord, marks + p);
      }
    }
  }

  PlaneRoutines routines_;
  unsigned planes_ = 0;
  std::array<Heap, kMaxPlanes> first_heap_{};
};

}  // namespace sgtab
