// A witness often serves again: its smaller part stays, and the larger need only have the same value as
// before. So each value caches those that were dear to find, and tries them before it scans.

#include "kernels/codes/split_search.hpp"

#include <algorithm>

#include "base/arithmetic.hpp"

namespace sgtab {
namespace {

// A stage of a scan is twice as long as the one before.
constexpr Heap kFirstStageParts = 256;
// A cache's room grows by this with a hit, and misses never shrink it below this.
constexpr std::size_t kCacheRoomStep = 8;

}  // namespace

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
    to = std::min(most, 2 * (from - 1) + kFirstStageParts);
    for (const Heap place : places_) {
      const Heap last = std::min(to, code_->last_smaller_part(saturating_sub(at.heap, place)));
      if (last < from) break;
      const Heap part = routines_.find_split(at.head, at.own - place, from, last, value);
      cost_ += tuning::kStartCost + tuning::kScanCost * static_cast<float>(part - from);
      if (part > last) continue;
      least = {place, part};
      if (part <= depth_) break;
      to = part;  // A deep find: another digit may have a shallower one.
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
    std::iter_swap(hit, cache.begin() + (hit - cache.begin()) / 2);  // Halfway to the front.
    room = std::min(room + kCacheRoomStep, tuning::kCachedWitnesses);
    return true;
  }
  const auto [place, part] = least_split(at, value, kNoLimit);
  if (part >= tuning::kShallowestCached()) {
    room = std::max(room, kCacheRoomStep + 1) - 1;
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
