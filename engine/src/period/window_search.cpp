// The walk rolls a hash, and a bitset of the snapshots' hashes spares most windows a look in the map. With
// the period known, bisection finds the first snapshot in the cycle, and a replay of one spacing the
// preperiod.

#include "period/window_search.hpp"

#include <bitset>
#include <unordered_map>

namespace sgtab {
namespace {

class WindowSearch {
 public:
  WindowSearch(const Plan& plan, Snapshots& snapshots, bool arithmetic)
      : plan_(plan),
        snapshots_(snapshots),
        window_(plan.problem().kept()),
        arithmetic_(arithmetic),
        keep_alive_(plan.problem().keep_alive) {}

  std::optional<Repeat> run(HeldValues& newest) {
    const Heap period = least_period(newest);
    if (period == kNoLimit) return {};
    const Heap preperiod = least_preperiod(period);
    Replay replay(plan_, snapshots_);
    return Repeat{period, preperiod, keys(replay).rise(preperiod, period)};
  }

 private:
  static constexpr unsigned kFilterBits = 16;
  static constexpr Heap kFirstStride = 256;  // Strides double, so that a short period ends the walk soon.

  static std::size_t filter_place(std::uint64_t hash) { return hash >> (64 - kFilterBits); }

  [[nodiscard]] Keys keys(ValueSource& values) const { return {values, arithmetic_}; }
  [[nodiscard]] Heap lag() const { return arithmetic_ ? 1 : 0; }

  RollingHash fingerprint(HeldValues& window) const {
    RollingHash hash(window_ - lag());
    for_each_block(window.end() - window_, window.end() - lag(), [&](Heap first, std::size_t count) {
      keys(window).read(first, count).visit([&](auto cells) { hash.absorb(cells.begin(), cells.end()); });
    });
    return hash;
  }

  bool window_repeats(ValueSource& early, Heap end, ValueSource& late, Heap shift) const {
    return agree_from(keys(early), keys(late), shift, end - window_, end - lag()) == end - window_;
  }

  Heap least_period(HeldValues& newest) {
    std::bitset<std::size_t{1} << kFilterBits> filter;
    std::unordered_multimap<std::uint64_t, HeldValues*> windows;
    const auto enter = [&](HeldValues& window) {
      const RollingHash hash = fingerprint(window);
      filter.set(filter_place(hash.value()));
      windows.emplace(hash.value(), &window);
      return hash;
    };
    for (HeldValues& window : snapshots_.windows()) enter(window);
    RollingHash hash = enter(newest);

    const std::unique_ptr<Kernel> kernel = plan_.make_kernel(snapshots_.start_from(newest));
    Heap period = kNoLimit;
    const auto look_up = [&](std::uint64_t fingerprint, Heap end) {
      for (auto [match, last] = windows.equal_range(fingerprint); match != last; ++match) {
        const Heap shift = end - match->second->end();
        if (shift < period && window_repeats(*match->second, match->second->end(), *kernel, shift))
          period = shift;
      }
    };
    // No snapshot is nearer than the newest, so a period already shorter than the walk is the least.
    for (Heap walked = 0; walked < std::min(snapshots_.spacing(), period);) {
      keep_alive_();
      const Heap from = newest.end() + walked;
      const std::size_t count = std::min({snapshots_.spacing() - walked, walked + kFirstStride, kBlockHeaps});
      std::ignore = kernel->advance_to(from + count);
      const auto roll_on = [&](auto entering, auto leaving) {
        RollingHash rolling = hash;  // A local copy stays in a register.
        for (std::size_t i = 0; i < count; ++i) {
          const std::uint64_t print = rolling.roll(entering[i], leaving[i]);
          if (filter[filter_place(print)]) look_up(print, from + i + 1);
        }
        hash = rolling;
      };
      visit_both(keys(*kernel).read(from - lag(), count), keys(*kernel).read(from - window_, count), roll_on);
      walked += count;
    }
    return period;
  }

  Heap least_preperiod(Heap period) {
    Replay early(plan_, snapshots_);
    Replay late(plan_, snapshots_);
    std::vector<HeldValues>& windows = snapshots_.windows();
    const auto before_cycle = [&](HeldValues& window) {
      keep_alive_();
      return !window_repeats(window, window.end(), late, period);
    };
    // Most games enter their cycle early, so the first snapshot is tried before bisecting.
    auto in_cycle = windows.begin();
    if (in_cycle != windows.end() && before_cycle(*in_cycle)) {
      in_cycle = std::partition_point(in_cycle + 1, windows.end(), before_cycle);
    }
    // If none is in the cycle, the newest window is, and it ends before the next would.
    const Heap previous_end = snapshots_.spacing() * static_cast<Heap>(in_cycle - windows.begin());
    const Heap from = saturating_sub(previous_end, window_);
    return agree_from(keys(early), keys(late), period, from, previous_end + snapshots_.spacing());
  }

  const Plan& plan_;
  Snapshots& snapshots_;
  Heap window_;
  bool arithmetic_;
  const KeepAlive& keep_alive_;
};

}  // namespace

std::optional<Repeat> search_windows(const Plan& plan, Snapshots& snapshots, HeldValues& newest,
                                     bool arithmetic) {
  return WindowSearch(plan, snapshots, arithmetic).run(newest);
}

}  // namespace sgtab
