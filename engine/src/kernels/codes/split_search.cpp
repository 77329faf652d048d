#include "kernels/codes/split_search.hpp"

#include <algorithm>

#include "base/arithmetic.hpp"

namespace sgtab {

SplitSearch::SplitSearch(const Code& code, SimdTarget simd, Heap reach, Heap depth)
    : code_(&code),
      routines_(split_routines(simd)),
      places_(code.places_with(Code::kTwoHeaps)),
      reach_(reach),
      depth_(depth) {}

// In growing stages, so that a deep scan for one digit doesn't come before a shallow find for another.
SplitSearch::Split SplitSearch::least_split(const SplitHeap& at, Nimber value, Heap most) {
  most = std::min({most, reach_, at.heap / 2});
  Split least;
  for (Heap from = 1, to = 0; least.part == 0 && from <= most; from = to + 1) {
    to = std::min(most, 2 * from + 254);
    for (const Heap place : places_) {
      const Heap last = std::min(to, code_->last_smaller_part(saturating_sub(at.heap, place)));
      if (last < from) break;
      const Heap part = routines_.find_split(at.head, at.own - place, from, last, value);
      cost_ += tuning::kStartCost + tuning::kScanCost * static_cast<float>(part - from);
      if (part > last) continue;
      least = {place, part};
      if (part <= depth_) break;
      to = part;
    }
  }
  depth_ = std::max(depth_, least.part);
  return least;
}

bool SplitSearch::scan(const SplitHeap& at, Nimber value, Heap most) {
  return least_split(at, value, most).part != 0;
}

// A cached split was the smaller side for an earlier heap, so it is legal here, and within the depth.
bool SplitSearch::find_witness(const SplitHeap& at, Nimber value) {
  if (value >= witnesses_.size()) witnesses_.resize(value + 1);
  auto& [cache, room] = witnesses_[value];
  const auto hit = std::ranges::find_if(
      cache, [&](const Witness& witness) { return *(at.own - witness.distance) == witness.value; });
  cost_ += tuning::kStartCost + tuning::kProbeCost * static_cast<float>(hit - cache.begin());
  if (hit != cache.end()) {
    std::iter_swap(hit, cache.begin() + (hit - cache.begin()) / 2);
    room = std::min(room + 8, tuning::kCachedWitnesses);
    return true;
  }
  const auto [place, part] = least_split(at, value, kNoLimit);
  if (part >= tuning::kShallowestCached()) {
    room = std::max<std::size_t>(room, 9) - 1;
    cache.resize(std::min(cache.size(), room - 1));
    cache.insert(cache.begin(), {place + part, static_cast<Nimber>(value ^ at.head[part])});
  }
  return part != 0;
}

Heap SplitSearch::probe(const SplitHeap& at, Nimber value, std::span<const RareHeap> heaps) {
  for (const Heap place : places_) {
    const Heap total = saturating_sub(at.heap, place);
    while (!heaps.empty() && heaps.back().heap >= total) heaps = heaps.first(heaps.size() - 1);
    const Nimber* const end = at.own - place;
    const auto hit = std::ranges::find_if(
        heaps, [&](const RareHeap& rare) { return (*(end - rare.heap) ^ rare.value) == value; });
    cost_ += tuning::kStartCost + tuning::kProbeCost * static_cast<float>(hit - heaps.begin());
    if (hit != heaps.end()) return std::min(hit->heap, total - hit->heap);
  }
  return 0;
}

}  // namespace sgtab
