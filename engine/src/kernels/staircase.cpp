// Everything goes a stair or a cycle at a time, to spare a division for each heap. Nim is a cycle so long
// that it never ends, which is why sums here saturate.

#include "kernels/staircase.hpp"

#include <numeric>

#include "kernels/kernel_types.hpp"

namespace sgtab {

std::uint64_t Staircase::value_at(Heap place) const {
  return kind_ == Kind::outcome ? std::min<Heap>(place / step_, 1) : place / step_;
}

Heap Staircase::stair_end(std::uint64_t value) const {
  if (kind_ == Kind::outcome && value == 1) return cycle_;
  return std::min(cycle_, saturating_add(first_heap(value), step_));
}

std::uint64_t Staircase::count(std::uint64_t value, Heap end) const {
  const Heap from = first_heap(value);
  const Heap in_whole_cycles = end / cycle_ * (stair_end(value) - from);
  const Heap in_last_cycle = saturating_sub(std::min(end % cycle_, stair_end(value)), from);
  return in_whole_cycles + in_last_cycle;
}

void Staircase::append_to(Values& out, Heap first, std::size_t count) {
  if (count == 0) return;
  Heap place = first % cycle_;
  Values values(width_for(max_value(saturating_add(place, count))), count);
  const bool climbs_each_heap = step_ == 1 && kind_ == Kind::value;
  values.edit([&]<class T>(std::span<T> cells) {
    for (; !cells.empty(); place %= cycle_) {
      const Heap end = climbs_each_heap ? cycle_ : stair_end(value_at(place));
      const std::span<T> run = cells.first(std::min(cells.size(), end - place));
      if (climbs_each_heap) {
        std::iota(run.begin(), run.end(), static_cast<T>(place));
      } else {
        std::ranges::fill(run, static_cast<T>(value_at(place)));
      }
      cells = cells.subspan(run.size());
      place += run.size();
    }
  });
  if (out.size() == 0) {
    out = std::move(values);
  } else {
    out.append(values, 0, count);
  }
}

bool Staircase::find(std::uint64_t value, Heap first, Heap end, const std::function<bool(Heap)>& found) {
  if (value > max_value(kNoLimit)) return true;
  for (Heap base = round_down(first, cycle_); base < end; base = saturating_add(base, cycle_)) {
    const Heap stop = std::min(end, saturating_add(base, stair_end(value)));
    for (Heap heap = std::max(first, saturating_add(base, first_heap(value))); heap < stop; ++heap) {
      if (!found(heap)) return false;
    }
  }
  return true;
}

std::string_view Staircase::name() const { return kClosedFormKernel.name; }

}  // namespace sgtab
