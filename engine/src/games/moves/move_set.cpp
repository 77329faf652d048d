// A set is put in one order as it is made, with its ranges joined, so that `3,1..2` and `1,2,3` get one text.

#include "games/moves/move_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/arithmetic.hpp"

namespace sgtab {
namespace {

template <class T>
void sort_distinct(std::vector<T>& items) {
  if (!std::ranges::is_sorted(items)) std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

std::vector<Range> joined(std::vector<Range> ranges) {
  sort_distinct(ranges);
  std::size_t kept = 0;
  for (const Range range : ranges) {
    if (kept > 0 && range.first - 1 <= ranges[kept - 1].last) {
      ranges[kept - 1].last = std::max(ranges[kept - 1].last, range.last);
    } else {
      ranges[kept] = range;
      ++kept;
    }
  }
  ranges.resize(kept);
  return ranges;
}

template <class Visit>
void for_each_clipped(const std::vector<Range>& ranges, Heap last, Visit&& visit) {
  for (const Range& range : ranges) {
    if (range.first > last) break;
    visit(Range{range.first, std::min(range.last, last)});
  }
}

}  // namespace

MoveSet::MoveSet(std::vector<Range> ranges, std::vector<NamedSet> named)
    : ranges_(joined(std::move(ranges))), named_(std::move(named)) {
  sort_distinct(named_);
}

std::string MoveSet::text() const {
  constexpr Heap kShortestWrittenRange = 10;
  std::string text;
  const auto out = std::back_inserter(text);
  for (const auto [first, last] : ranges_) {
    if (last - first + 1 >= kShortestWrittenRange) {
      fmt::format_to(out, "{}..{},", first, last);
    } else {
      for (Heap move = first; move <= last; ++move) {
        text += fmt::format_int(move).c_str();
        text += ',';
      }
    }
  }
  for (const NamedSet& set : named_) {
    text += set.name();
    text += ',';
  }
  if (text.empty()) return "{}";
  text.pop_back();
  return text;
}

MoveSet MoveSet::complement() const {
  std::vector<Range> gaps;
  Heap next = 1;
  for (const auto [first, last] : ranges_) {
    if (first > next) gaps.push_back({next, first - 1});
    next = last + 1;
  }
  gaps.push_back({next, kNoLimit});
  return {std::move(gaps), {}};
}

std::vector<Heap> MoveSet::list(Heap last) const {
  std::vector<Heap> moves;
  for_each(last, [&](Heap move) { moves.push_back(move); });
  sort_distinct(moves);
  return moves;
}

std::vector<Range> MoveSet::runs(Heap last) const {
  std::vector<Range> runs;
  for_each_clipped(ranges_, last, [&](Range range) { runs.push_back(range); });
  for (const NamedSet& set : named_) set.for_each(last, [&](Heap move) { runs.push_back({move, move}); });
  return joined(std::move(runs));
}

double MoveSet::count_bound(Heap last) const {
  double count = 0;
  for_each_clipped(ranges_, last,
                   [&](Range range) { count += static_cast<double>(range.last - range.first) + 1; });
  for (const NamedSet& set : named_) count += set.count_bound(last);
  return count;
}

double MoveSet::run_bound(Heap last) const {
  double count = 0;
  for_each_clipped(ranges_, last, [&](Range) { ++count; });
  for (const NamedSet& set : named_) count += set.count_bound(last);
  return count;
}

}  // namespace sgtab
