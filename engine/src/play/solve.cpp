#include <algorithm>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "games/game.hpp"
#include "play/options.hpp"

namespace sgtab {
namespace {

/// Takes the heaps that a move leaves, and returns whether to go on.
using Found = std::function<bool(Parts)>;

/// Finds the moves of one game that lead to a given value.
class OptionSearch {
 public:
  explicit OptionSearch(const Component& component)
      : table_(component.table), game_(Game::of(table_.rule())) {
    // An infinite set has no period, so its heaps are in a computed range.
    const bool all = game_.moves.is_finite() || component.heaps.empty();
    ranges_ = all ? game_.moves.ranges() : game_.moves.runs(std::ranges::max(component.heaps).to_uint64());
  }

  /// `found` wants `most` moves at most.
  void search(const Natural& heap, const Natural& value, std::size_t most, const Found& found) const {
    if (game_.is_code()) {
      for (Parts& parts : code_options(table_, heap, value, most)) found(std::move(parts));
      return;
    }
    bool go_on = true;
    const auto end =
        std::ranges::partition_point(ranges_, [&](const Range& range) { return range.first <= heap; });
    for (auto range = std::make_reverse_iterator(end); go_on && range != ranges_.rend(); ++range) {
      const bool takes_all = range->last == kNoLimit || range->last >= heap;
      table_.find(value, takes_all ? 0 : heap - range->last, heap - range->first,
                  [&](const Natural& left) { return go_on = found(left == 0 ? Parts() : Parts{left}); });
    }
  }

 private:
  const Table& table_;
  const Game& game_;
  std::vector<Range> ranges_;
};

// A million, and one for each heap. Fewer where a heap has over 100 digits, so that they take no more memory.
std::size_t most_listed(std::span<const Component> position) {
  std::size_t heaps = 0;
  Natural largest;
  for (const Component& component : position) {
    heaps += component.heaps.size();
    if (!component.heaps.empty()) largest = std::max(largest, std::ranges::max(component.heaps));
  }
  return heaps + 100'000'000 / std::max<std::size_t>(largest.to_string().size(), 100);
}

void refuse_unfit_tables(std::span<const Component> position) {
  std::size_t heaps = 0;
  for (const Component& component : position) heaps += component.heaps.size();
  for (const Component& component : position) {
    if (Game::of(component.table.rule()).family == Game::Family::unknown)
      fail(Fault::input, "moves need the game of those values: name it, as in FILE::RULE");
    if (component.table.kind() == Kind::outcome && heaps > 1) {
      fail(Fault::input, "outcomes don't add: a sum of heaps needs the values of {}",
           quote(component.table.rule().text()));
    }
    if (component.table.kind() == Kind::outcome && Game::of(component.table.rule()).splits()) {
      fail(Fault::input, "outcomes don't add: {} splits heaps, so solving it needs its values",
           quote(component.table.rule().text()));
    }
  }
}

// Misere Nim is played as Nim, but that once no heap passes 1, a nim-sum of 1 loses (Bouton).
class MisereNim {
 public:
  explicit MisereNim(std::span<const Component> position) {
    for (const Component& component : position) {
      if (!Game::of(component.table.rule()).is_nim() || component.table.kind() != Kind::value) {
        fail(Fault::input,
             "misere play is solved only from the values of Nim, not for the {} of {}: these tables don't "
             "decide it",
             component.table.kind() == Kind::value ? "values" : "outcomes",
             quote(component.table.rule().text()));
      }
      large_heaps_ += std::ranges::count_if(component.heaps, [](const Natural& heap) { return heap > 1; });
    }
  }

  [[nodiscard]] bool is_lost(const Natural& nim_sum) const { return nim_sum == (large_heaps_ == 0 ? 1 : 0); }

  /// What a winning move leaves of this heap, where the others have this nim-sum.
  [[nodiscard]] Natural target(const Natural& heap, const Natural& others) const {
    return large_heaps_ == (heap > 1 ? 1 : 0) ? others ^ 1 : others;
  }

 private:
  std::ptrdiff_t large_heaps_ = 0;
};

}  // namespace

Solution solve(std::span<const Component> position, const SolveOptions& options) {
  std::optional<MisereNim> misere;
  if (options.misere) misere.emplace(position);
  refuse_unfit_tables(position);
  Solution solution;
  std::vector<std::vector<Natural>> values;
  for (const Component& component : position) {
    values.push_back(component.table.values(component.heaps));
    for (const Natural& value : values.back()) solution.nim_sum = solution.nim_sum ^ value;
  }
  solution.first_player_wins = misere ? !misere->is_lost(solution.nim_sum) : solution.nim_sum != 0;
  if (!solution.first_player_wins) return solution;
  // A won position has a winning move, so an empty list is cut short without a search. The exception is
  // misere play with nothing left.
  const auto has_tokens = [](const Component& component) {
    return std::ranges::any_of(component.heaps, [](const Natural& heap) { return heap != 0; });
  };
  solution.truncated = options.max_moves == 0 && std::ranges::any_of(position, has_tokens);

  const std::size_t listed = solution.truncated ? 0 : std::min(options.max_moves, most_listed(position));
  std::size_t index = 0;
  for (std::size_t c = 0; c < position.size() && !solution.truncated; ++c) {
    const OptionSearch search(position[c]);
    for (std::size_t h = 0; h < values[c].size() && !solution.truncated; ++h, ++index) {
      const Natural& heap = position[c].heaps[h];
      const Natural others = values[c][h] ^ solution.nim_sum;
      const std::size_t most = listed - solution.moves.size() + 1;
      search.search(heap, misere ? misere->target(heap, others) : others, most, [&](Parts left) {
        solution.truncated = solution.moves.size() == listed;
        if (!solution.truncated) solution.moves.push_back({index, heap, std::move(left)});
        return !solution.truncated;
      });
    }
  }
  if (solution.truncated && listed < options.max_moves)
    fail(Fault::limit, "there are more than {} winning moves, which is the most that can be listed here",
         listed);
  return solution;
}

}  // namespace sgtab
