#pragma once

#include <cstring>
#include <limits>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "kernels/kernel.hpp"

namespace sgtab {

/// The cells that a kernel looks back on, contiguous in memory: all of them, or a window that slides.
/// Padding before cell 0 and slack after the last let vector loops run without testing a bound.
template <class T>
class History {
 public:
  static constexpr Heap kPadding = 1024;
  static constexpr T kNoHeap = std::numeric_limits<T>::max();

  /// `per_cell` heaps share a cell. All other positions in this class count cells.
  History(const Problem& problem, const Start& start, T padding = kNoHeap, Heap per_cell = 1)
      : kept_(ceil_div(problem.kept(), per_cell)),
        slides_(problem.slides),
        has_helpers_(problem.machine.threads > 1),
        origin_(origin_for(start.heap / per_cell)),
        capacity_(kept_ + (slides_ ? kept_ / 2 + kPadding : 0) + 2 * kPadding),
        cells_(allocate<T>(kPadding + capacity_)) {
    std::fill_n(cells_.get(), kPadding + start.first_kept(problem) / per_cell - origin_, padding);
  }

  T* at(Heap cell) { return cells_.get() + kPadding + (cell - origin_); }

  /// Makes cells up to `end` writable, and may forget those more than the window before `needed`.
  /// Cells from `filled` on hold nothing yet.
  void make_room(Heap needed, Heap filled, Heap end) {
    if (!slides_ && has_helpers_) populate_ahead(end);
    if (!slides_ || end + kPadding <= origin_ + capacity_) return;
    const Heap origin = origin_for(needed);
    const T* live = at(origin) - kPadding;
    const std::size_t live_bytes = (kPadding + filled - origin) * sizeof(T);
    if (const Heap wanted = end - origin + kept_ / 4 + kPadding; wanted > capacity_) {
      capacity_ = wanted + (end - needed);
      Buffer<T> larger = allocate<T>(kPadding + capacity_);
      std::memcpy(larger.get(), live, live_bytes);
      cells_ = std::move(larger);
    } else {
      std::memmove(cells_.get(), live, live_bytes);
    }
    origin_ = origin;
  }

  /// Copies the kept values of `start`, one to a cell. Returns false as soon as one passes `most`.
  bool load(const Problem& problem, const Start& start, std::uint64_t most = kNoHeap) {
    bool fits = true;
    for_each_block(start.first_kept(problem), start.heap, [&](Heap first, std::size_t count) {
      if (!fits) return;
      const Values block = start.earlier->read(first, count);
      fits = block.visit([&](auto cells) { return largest_of(cells) <= most; });
      block.copy_to(at(first));
    });
    return fits;
  }

  std::span<const T> view(Heap first, std::size_t count) { return {at(first), count}; }

 private:
  [[nodiscard]] Heap origin_for(Heap needed) const {
    return slides_ ? round_down(saturating_sub(needed, kept_ + kRestartStep), kRestartStep) : 0;
  }

  // Clearing fresh pages can cost the filling thread a fifth of its time, so another does it first.
  void populate_ahead(Heap end) {
    constexpr Heap kPage = kHugePage / sizeof(T);
    constexpr Heap kPagesAhead = 2;
    const Heap page = end / kPage + kPagesAhead;
    if (end < kPage || page <= populated_ || (page + 1) * kPage > capacity_) return;
    populated_ = page;
    if (!background_) background_ = std::make_unique<Background>();
    background_->run([cells = cells_.get() + page * kPage] { populate_huge_page(cells); });
  }

  Heap kept_;
  bool slides_;
  bool has_helpers_;
  Heap origin_;
  Heap capacity_;
  Buffer<T> cells_;
  Heap populated_ = 0;
  std::unique_ptr<Background> background_;
};

}  // namespace sgtab
