// Whether heap n is rare depends only on G(n) and the parity of n. So counts under those two rate every mask,
// with no second pass over the heaps.

#include "table/parity_tally.hpp"

#include "kernels/mask.hpp"
#include "period/periodic_source.hpp"
#include "table/tally.hpp"

namespace sgtab {

void ParityTally::add(Heap first, const Values& values, std::uint64_t times) {
  values.visit([&](auto cells) {
    const std::uint64_t largest = largest_of(cells);
    if (largest >= Tally::kMaxValues) return;
    counts_.resize(std::max<std::size_t>(counts_.size(), 2 * largest + 2));
    last_heaps_.resize(counts_.size());
    for (const std::uint64_t value : cells) {
      const std::size_t key = 2 * value + first % 2;
      counts_[key] += times;
      last_heaps_[key] = first;
      ++first;
    }
  });
}

ParityTally ParityTally::of_range(ValueSource& values, Heap first, Heap end) {
  ParityTally tally;
  for_each_block(first, end,
                 [&](Heap from, std::size_t count) { tally.add(from, values.read(from, count)); });
  return tally;
}

// Two periods bring the parity round too. The last such lap stands for all that end where it does.
ParityTally ParityTally::of_period(ValueSource& cycle, const Repeat& repeat, Heap end) {
  PeriodicSource values(cycle, repeat);
  const Heap lap = 2 * repeat.period;
  const Heap laps = repeat.saltus == 0 ? saturating_sub(end, repeat.preperiod) / lap : 0;
  ParityTally tally = of_range(values, 0, end - laps * lap);
  if (laps == 0) return tally;
  for_each_block(end - lap, end,
                 [&](Heap from, std::size_t count) { tally.add(from, values.read(from, count), laps); });
  return tally;
}

SparseSpace ParityTally::sparse_space(SparseSpace::Parity split_parity) const {
  const auto [mask, rare_heaps] = sparsest_mask(split_parity, counts_);
  SparseSpace sparse{mask.bits, mask.parity, rare_heaps, 0, {}};
  for (std::size_t key = 0; key < counts_.size(); ++key) {
    if (mask.is_rare(key / 2, key)) sparse.last_rare_heap = std::max(sparse.last_rare_heap, last_heaps_[key]);
  }
  return sparse;
}

}  // namespace sgtab
