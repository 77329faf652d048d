// The value of a heap, from the values before it and the rules alone. Nothing here is shared with a kernel.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "games/game.hpp"

namespace sgtab::verifying {

/// The amounts that a subtraction or all-but game may take.
struct Amounts {
  Amounts(const Game& game, Heap last) {
    constexpr Heap kShortestCounted = 8;
    for (const Range& run : game.moves.runs(last)) {
      if (run.last - run.first >= kShortestCounted) {
        runs.push_back(run);
      } else {
        for (Heap amount = run.first; amount <= run.last; ++amount) singles.push_back(amount);
      }
    }
  }

  std::vector<Heap> singles;
  std::vector<Range> runs;  ///< Their options are counted as they slide, or Nim would cost a square.
};

/// For one thread. Heaps must come in rising order, and the very next one is the cheapest.
template <class T>
class Definition {
 public:
  /// cells[i] is the value of heap `first` + i, and none passes `largest` unless it is wrong.
  Definition(const Game& game, const Amounts& amounts, const T* cells, Heap first, std::uint64_t largest)
      : game_(game), amounts_(amounts), cells_(cells), first_(first), largest_(largest) {}

  std::uint64_t value(Heap heap) {
    ++stamp_;
    if (game_.is_code()) {
      mark_code(heap);
    } else {
      mark_amounts(heap);
    }
    while (is_counted(least_uncounted_)) ++least_uncounted_;
    std::uint64_t mex = least_uncounted_;
    while (is_counted(mex) || (mex < stamps_.size() && stamps_[mex] == stamp_)) ++mex;
    return mex;
  }

  /// The options visited since the last call.
  std::uint64_t take_steps() { return std::exchange(steps_, 0); }

 private:
  [[nodiscard]] std::uint64_t at(Heap heap) const { return cells_[heap - first_]; }
  [[nodiscard]] bool is_counted(std::uint64_t value) const {
    return value < counts_.size() && counts_[value] > 0;
  }

  bool has_room(std::vector<std::uint64_t>& by_value, std::uint64_t value) const {
    if (value < by_value.size()) return true;
    if (value > largest_) return false;
    by_value.resize(value + value / 2 + 64);
    return true;
  }

  // Local copies, because a store to the list could be one to a member, as far as the compiler knows.
  template <class Option>
  void mark_each(Heap from, Heap to, Option option) {
    const std::uint64_t stamp = stamp_;
    std::span<std::uint64_t> stamps = stamps_;
    steps_ += to + 1 - from;
    for (Heap i = from; i <= to; ++i) {
      const std::uint64_t value = option(i);
      if (value >= stamps.size()) [[unlikely]] {
        if (!has_room(stamps_, value)) continue;
        stamps = stamps_;
      }
      stamps[value] = stamp;
    }
  }

  void mark_amounts(Heap heap) {
    const Heap* const singles = amounts_.singles.data();
    while (usable_ < amounts_.singles.size() && singles[usable_] <= heap) ++usable_;
    mark_each(1, usable_,
              [singles, own = cells_ + (heap - first_)](Heap i) { return *(own - singles[i - 1]); });
    const bool slides = heap == counted_heap_ + 1;
    counted_heap_ = heap;
    if (!slides) counts_.clear(), least_uncounted_ = 0;
    for (const auto [least, most] : amounts_.runs) {
      if (least > heap) break;
      for (Heap amount = least; amount <= (slides ? least : std::min(most, heap)); ++amount, ++steps_) {
        if (at(heap - amount) <= largest_ && has_room(counts_, at(heap - amount)))
          ++counts_[at(heap - amount)];
      }
      if (!slides || heap <= most) continue;
      const std::uint64_t leaving = at(heap - most - 1);
      if (leaving <= largest_ && --counts_[leaving] == 0)
        least_uncounted_ = std::min(least_uncounted_, leaving);
    }
  }

  void mark_code(Heap heap) {
    const Code& code = game_.code();
    const T* const g = cells_;  // A code needs every earlier heap, so `first` is 0.
    for (Heap taken = 0; taken <= heap && (taken <= code.last_place() || !code.tail.empty()); ++taken) {
      const unsigned digit = code.digit(taken);
      const Heap left = heap - taken;
      if ((digit & (left == 0 ? Code::kNoHeap : Code::kOneHeap)) != 0)
        mark_each(left, left, [g](Heap all) { return all == 0 ? 0 : g[all]; });
      if ((digit & Code::kTwoHeaps) != 0)
        mark_each(1, code.last_smaller_part(left), [g, left](Heap a) { return g[a] ^ g[left - a]; });
      for (Heap a = 1; (digit & Code::kThreeHeaps) != 0 && 3 * a <= left; ++a)
        mark_each(a, (left - a) / 2,
                  [g, rest = left - a, third = g[a]](Heap b) { return third ^ g[b] ^ g[rest - b]; });
    }
  }

  const Game& game_;
  const Amounts& amounts_;
  const T* cells_;
  Heap first_;
  std::uint64_t largest_;
  std::vector<std::uint64_t> stamps_;
  std::uint64_t stamp_ = 0;
  std::size_t usable_ = 0;
  std::vector<std::uint64_t> counts_;
  Heap counted_heap_ = ~Heap{0} - 1;
  std::uint64_t least_uncounted_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace sgtab::verifying
