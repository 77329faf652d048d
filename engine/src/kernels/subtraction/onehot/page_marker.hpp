// Shuffles work on bytes, so larger values are spread over pages. A page is a byte for each heap: its value
// less the page's base, or 255, which marks nothing, if the value is on another page.
//
// With 192 values to a page, the values 7 and 200 are the bytes 7 and 255 on page 0, and 255 and 8 on page 1.
// Page 0 feeds planes 0 to 23 and page 1 the next 24, so 200 sets bit 0 of plane 25.
#pragma once

#include "kernels/subtraction/onehot/planes.hpp"

namespace sgtab {

/// How many values a page serves: whole words of marks.
inline unsigned page_values() { return static_cast<unsigned>(round_down(tuning::kPageValues(), 64)); }
constexpr unsigned kMaxPages = 3;
using Pages = std::array<const std::uint8_t*, kMaxPages>;

template <class T>
std::uint8_t page_byte(T value, T base, T values_on_page) {
  constexpr std::uint8_t kOnAnotherPage = 0xFF;
  const auto place = static_cast<T>(value - base);  // A value below the base wraps round to a large one.
  return place < values_on_page ? static_cast<std::uint8_t>(place) : kOnAnotherPage;
}

/// Applies moves to a slice of heaps by byte shuffles. It knows where each plane's values first appear,
/// so that a long move, which reads early and small values, pays for fewer planes.
class PageMarker {
 public:
  explicit PageMarker(SimdTarget target) : routines_(plane_routines(target)) {}

  /// Takes note of the largest of some final values, which begin at heap `first`. In order.
  void note(Heap first, std::uint64_t largest) {
    for (; planes_ < kMaxPlanes && std::uint64_t{8} * planes_ <= largest; ++planes_)
      first_heap_[planes_] = first;
  }
  /// Enough for every value noted.
  [[nodiscard]] unsigned planes() const { return planes_; }

  /// Adds to the marks of heaps [first, first + count), at which `pages` point.
  void mark(const Pages& pages, Heap first, std::size_t count, Moves moves, Plane* marks) const {
    if (!moves.empty() && moves.back() >= first + count) moves = moves_between(moves, 0, first + count);
    unsigned planes = planes_;
    while (!moves.empty()) {
      const Moves group = moves.first(std::min(moves.size(), tuning::kMoveGroup()));
      // The next group, or if that is short, as many moves that end with it.
      const Heap* upcoming = moves.subspan(std::min(group.size(), moves.size() - group.size())).data();
      moves = moves.subspan(group.size());
      // Drop the planes whose values first appear later than these moves read.
      while (planes > 0 && first_heap_[planes - 1] + group.front() >= first + count) --planes;
      unsigned page = 0;
      unsigned base = 0;  // Of these planes' values, within the page.
      for (unsigned p = 0; p < planes; p += kPlanesPerWord) {
        routines_.mark(pages[page], group, upcoming, count, base, std::min(planes - p, kPlanesPerWord),
                       planes <= kPlanesPerWord, marks + p);
        base += 8 * kPlanesPerWord;
        if (base < page_values_) continue;
        base = 0;
        ++page;
      }
    }
  }

  /// The same, into rows: word w of heap first + i is rows[w * stride + i].
  void mark_rows(const Pages& pages, Heap first, std::size_t count, Moves moves, std::size_t stride,
                 std::uint64_t* rows) const {
    alignas(64) std::array<Plane, kMaxPlanes> marks;
    const std::size_t words = ceil_div(planes_, kPlanesPerWord);
    routines_.clear(marks.data(), words * kPlanesPerWord);
    mark(pages, first, count, moves, marks.data());
    for (std::size_t w = 0; w < words; ++w)
      routines_.to_words64(&marks[w * kPlanesPerWord], count, rows + w * stride, rows + w * stride);
  }

 private:
  static constexpr unsigned kMaxPlanes = kMaxPages * tuning::kPageValues.full() / 8;

  PlaneRoutines routines_;
  unsigned page_values_ = page_values();
  unsigned planes_ = 0;
  std::array<Heap, kMaxPlanes> first_heap_{};  // For each plane: no earlier heap has one of its values.
};

}  // namespace sgtab
