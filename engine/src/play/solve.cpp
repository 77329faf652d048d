#include <algorithm>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "rules/game.hpp"
#include "sgtab/play.hpp"

namespace sgtab {
namespace {

/// Takes the heaps that a move leaves, and returns whether to go on.
using Found = std::function<bool(std::vector<Natural>)>;

/// Finds the moves of one game that lead to a given value.
class OptionSearch {
 public:
  explicit OptionSearch(const Component& component)
      : table_(component.table), game_(Game::of(table_.rule())) {
    // An infinite set has no period, so its heaps are in a computed range.
    const bool all = game_.moves.is_finite() || component.heaps.empty();
    ranges_ = all ? game_.moves.ranges() : game_.moves.runs(std::ranges::max(component.heaps).to_uint64());
  }

  void search(const Natural& heap, const Natural& value, const Found& found) const {
    bool go_on = true;
    const auto end =
        std::ranges::partition_point(ranges_, [&](const Range& range) { return range.first <= heap; });
    for (auto range = std::make_reverse_iterator(end); go_on && range != ranges_.rend(); ++range) {
      const bool takes_all = range->last == kNoLimit || range->last >= heap;
      table_.find(value, takes_all ? 0 : heap - range->last, heap - range->first, [&](const Natural& left) {
        return go_on = found(left == 0 ? std::vector<Natural>() : std::vector{left});
      });
    }
  }

 private:
  const Table& table_;
  const Game& game_;
  std::vector<Range> ranges_;
};

void refuse_sums_of_outcomes(std::span<const Component> position) {
  std::size_t heaps = 0;
  for (const Component& component : position) heaps += component.heaps.size();
  for (const Component& component : position) {
    if (component.table.kind() == Kind::outcome && heaps > 1) {
      fail(Fault::input, "outcomes don't add: a sum of heaps needs the values of {}",
           quote(component.table.rule().text()));
    }
  }
}

}  // namespace

Solution solve(std::span<const Component> position, const SolveOptions& options) {
  refuse_sums_of_outcomes(position);
  Solution solution;
  std::vector<std::vector<Natural>> values;
  for (const Component& component : position) {
    values.push_back(component.table.values(component.heaps));
    for (const Natural& value : values.back()) solution.nim_sum = solution.nim_sum ^ value;
  }
  solution.first_player_wins = solution.nim_sum != 0;
  if (!solution.first_player_wins) return solution;
  // A won position has a winning move, so an empty list is cut short without a search.
  solution.truncated = options.max_moves == 0;

  std::size_t index = 0;
  for (std::size_t c = 0; c < position.size() && !solution.truncated; ++c) {
    const OptionSearch search(position[c]);
    for (std::size_t h = 0; h < values[c].size() && !solution.truncated; ++h, ++index) {
      const Natural& heap = position[c].heaps[h];
      search.search(heap, values[c][h] ^ solution.nim_sum, [&](std::vector<Natural> left) {
        solution.truncated = solution.moves.size() == options.max_moves;
        if (!solution.truncated) solution.moves.push_back({index, heap, std::move(left)});
        return !solution.truncated;
      });
    }
  }
  return solution;
}

}  // namespace sgtab
