#include "table/tally.hpp"

#include <array>
#include <numeric>

namespace sgtab {
namespace {

// With few values, comparing whole vectors against each beats an increment for every heap.
void count_few(std::span<const std::uint8_t> values, std::uint8_t least, std::span<std::uint64_t> counts) {
  constexpr std::size_t kRun = 240;  // Its count fits a byte.
  std::uint64_t others = 0;
  for (std::size_t v = 1; v < counts.size(); ++v) {
    const auto value = static_cast<std::uint8_t>(least + v);
    std::size_t i = 0;
    for (; i + kRun <= values.size(); i += kRun) {
      std::uint8_t count = 0;
      for (std::size_t j = 0; j < kRun; ++j) count += values[i + j] == value ? 1 : 0;
      counts[v] += count;
    }
    counts[v] += static_cast<std::uint64_t>(std::ranges::count(values.subspan(i), value));
    others += counts[v];
  }
  counts[0] = values.size() - others;
}

// Counting pairs halves the increments, and keeps a run of equal values from waiting on one counter.
void count_pairs(std::span<const std::uint8_t> values, std::uint8_t least, std::span<std::uint64_t> counts) {
  static_assert(kBlockHeaps / 2 <= 0xFFFF);
  const std::size_t end = least + counts.size();
  std::vector<std::uint16_t> pairs(256 * end);
  std::uint16_t* const counter = pairs.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < values.size() / 2; ++i) {
    std::uint16_t pair = 0;
    std::memcpy(&pair, &values[2 * i], sizeof pair);
    ++counter[pair];
  }
  if (values.size() % 2 == 1) ++counts[values.back() - least];
  for (std::size_t high = least; high < end; ++high) {
    const std::span row(&pairs[256 * high + least], counts.size());
    std::ranges::transform(counts, row, counts.begin(), std::plus());
    counts[high - least] += std::reduce(row.begin(), row.end(), std::uint64_t{0}, std::plus<std::uint64_t>());
  }
}

template <class T>
void count_values(std::span<const T> values, T least, std::span<std::uint64_t> counts) {
  if constexpr (sizeof(T) == 1) {
    if (counts.size() <= 6) return count_few(values, least, counts);
    if (least + counts.size() <= 96) return count_pairs(values, least, counts);
  }
  for (const T value : values) ++counts[value - least];
}

}  // namespace

bool Tally::cover(std::uint64_t least, std::uint64_t largest) {
  largest_ = std::max(largest_, largest);
  if (largest_ >= kMaxValues) {
    counts_ = first_heaps_ = {};
    return false;
  }
  if (counts_.empty()) least_ = least;
  if (least < least_) {
    counts_.insert(counts_.begin(), least_ - least, 0);
    first_heaps_.insert(first_heaps_.begin(), least_ - least, 0);
    least_ = least;
  }
  counts_.resize(largest_ - least_ + 1);
  first_heaps_.resize(counts_.size());
  return true;
}

Tally Tally::of_block(Heap first, const Values& values) {
  Tally tally;
  values.visit([&]<class T>(std::span<const T> cells) {
    T least = std::numeric_limits<T>::max();
    for (const T value : cells) least = std::min(least, value);
    if (cells.empty() || !tally.cover(least, largest_of(cells))) return;
    count_values(cells, least, tally.counts_);
    if constexpr (sizeof(T) == 1) {
      for (std::size_t v = 0; v < tally.counts_.size(); ++v) {
        if (tally.counts_[v] == 0) continue;
        const void* place = std::memchr(cells.data(), static_cast<int>(least + v), cells.size());
        tally.first_heaps_[v] = first + static_cast<Heap>(static_cast<const T*>(place) - cells.data());
      }
    } else {
      for (std::size_t i = cells.size(); i-- > 0;) tally.first_heaps_[cells[i] - least] = first + i;
    }
  });
  return tally;
}

void Tally::add(const Tally& other, std::uint64_t times, Heap heaps, std::uint64_t rise) {
  const bool other_is_empty = other.counts_.empty() && other.largest_ == 0;
  if (other_is_empty || times == 0 || !cover(other.least_ + rise, other.largest_ + rise)) return;
  for (std::size_t v = 0; v < other.counts_.size(); ++v) {
    const std::size_t place = other.least_ + rise + v - least_;
    if (counts_[place] == 0 && other.counts_[v] != 0) first_heaps_[place] = other.first_heaps_[v] + heaps;
    counts_[place] += other.counts_[v] * times;
  }
}

Tally Tally::of_range(ValueSource& values, Heap first, Heap end) {
  Tally tally;
  for_each_block(first, end,
                 [&](Heap from, std::size_t count) { tally.add(of_block(from, values.read(from, count))); });
  return tally;
}

Tally Tally::of_period(ValueSource& cycle, const Repeat& repeat, Heap end) {
  if (end <= repeat.end()) return of_range(cycle, 0, end);
  const Heap laps = (end - repeat.preperiod) / repeat.period;
  const Heap last_lap_end = end - laps * repeat.period;
  Tally tally = of_range(cycle, 0, repeat.preperiod);
  const Tally last_lap = of_range(cycle, repeat.preperiod, last_lap_end);
  Tally lap = last_lap;
  lap.add(of_range(cycle, last_lap_end, repeat.end()));
  if (repeat.saltus == 0) {
    tally.add(lap, laps);
  } else if (tally.cover(0, lap.largest_ + (laps - 1) * repeat.saltus)) {
    for (Heap i = 0; i < laps; ++i) tally.add(lap, 1, i * repeat.period, i * repeat.saltus);
  }
  tally.add(last_lap, 1, laps * repeat.period, laps * repeat.saltus);
  return tally;
}

Tally Tally::of_staircase(const Staircase& stairs, Heap end) {
  Tally tally;
  tally.cover(0, stairs.max_value(end));
  for (std::size_t value = 0; value < tally.counts_.size(); ++value) {
    tally.counts_[value] = stairs.count(value, end);
    tally.first_heaps_[value] = stairs.first_heap(value);
  }
  return tally;
}

// Heap 0 has the value 0, so a whole table's counts start there.
Stats Tally::stats(Heap last) const { return {last, largest_, counts_, first_heaps_, ""}; }

void Tally::save(ByteWriter& out) const { out.put_all(least_, largest_, counts_, first_heaps_); }

void Tally::restore(ByteReader& in) { in.read(least_, largest_, counts_, first_heaps_); }

}  // namespace sgtab
