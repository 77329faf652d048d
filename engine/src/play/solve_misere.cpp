// A misere sum that no values decide. A *referee* says who wins it, and what is left after each move: by a
// search if that is quick, else by the games' quotient, and if that grows too large, by a search after all.

#include <set>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "misere/sum_quotient.hpp"
#include "misere/tree_search.hpp"
#include "play/move_finder.hpp"
#include "table/backend.hpp"

namespace sgtab {
namespace misere {
namespace {

/// Whether the player to move loses once one heap of the sum has become these.
using LosesAfter = std::function<bool(std::span<const Heap>)>;

class Referee {
 public:
  virtual ~Referee() = default;

  [[nodiscard]] virtual bool is_lost() = 0;
  [[nodiscard]] virtual LosesAfter after_move_in(std::size_t index) = 0;
  /// A heap whose first `most` winning moves are those of this term, but for the size of their largest part.
  [[nodiscard]] virtual Heap stand_in(const Term& term, std::size_t /*most*/) const {
    return term.heap.to_uint64();
  }
};

class SearchReferee final : public Referee {
 public:
  SearchReferee(std::span<const Term> terms, GameTree& tree)
      : terms_(terms), tree_(tree), search_(tree, Kind::outcome) {}

  /// Whether it has found out who wins, and by which moves.
  [[nodiscard]] bool is_quick() {
    const Sum whole = sum_without(terms_.size());
    for (std::size_t place = 0; place < whole.size(); ++place) {
      const Sum rest = Sum(whole).erase(place, 1);
      for (SumView options = tree_.options(whole[place]); !options.empty();) {
        const SumView option = options.substr(0, options.find(Node{0}));
        if (!search_.quick_answer(add_sums(rest, option))) return false;
        options.remove_prefix(option.size() + 1);
      }
    }
    return true;
  }

  bool is_lost() override { return search_.answer(sum_without(terms_.size())) == 0; }

  LosesAfter after_move_in(std::size_t index) override {
    return [this, &game = *terms_[index].game, rest = sum_without(index)](std::span<const Heap> left) {
      return search_.answer(add_sums(rest, tree_.sum_of(game, left))) == 0;
    };
  }

 private:
  Sum sum_without(std::size_t index) {
    Sum nodes;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (i != index) nodes.push_back(tree_.node_of(*terms_[i].game, terms_[i].heap.to_uint64()));
    }
    return sorted_sum(std::move(nodes));
  }

  std::span<const Term> terms_;
  GameTree& tree_;
  TreeSearch search_;
};

class QuotientReferee final : public Referee {
 public:
  /// The quotient must reach every term.
  QuotientReferee(std::span<const Term> terms, SumQuotient& found)
      : terms_(terms),
        found_(found),
        table_(found.quotient()),
        before_{kIdentity},
        after_(terms.size() + 1, kIdentity) {
    for (const Term& term : terms) before_.push_back(times(before_.back(), *term.game, term.heap));
    for (std::size_t i = terms.size(); i > 0; --i)
      after_[i - 1] = times(after_[i], *terms[i - 1].game, terms[i - 1].heap);
  }

  bool is_lost() override { return table_.loses[before_.back()] != 0; }

  LosesAfter after_move_in(std::size_t index) override {
    const Element rest = table_.monoid.times(before_[index], after_[index + 1]);
    return [this, &game = *terms_[index].game, rest](std::span<const Heap> left) {
      Element element = rest;
      for (const Heap part : left) element = times(element, game, part);
      return table_.loses[element] != 0;
    };
  }

  // Giving a period from a smaller part to the largest makes an earlier move with the same element. So in the
  // first few moves, no smaller part is more than that many periods past the part before it.
  [[nodiscard]] Heap stand_in(const Term& term, std::size_t most) const override {
    const std::optional<ElementPeriod> proved = found_.period_of(*term.game);
    if (!proved) return term.heap.to_uint64();
    const Heap parts = term.game->traits().most_heaps;
    const Heap least = proved->heaps + parts * (parts - 1) * proved->period * most;
    return term.heap <= least ? term.heap.to_uint64()
                              : least + divide(term.heap - least, proved->period).remainder;
  }

 private:
  Element times(Element element, const Game& game, const Natural& heap) {
    return table_.monoid.times(element, found_.element_of(game, heap).value());
  }

  std::span<const Term> terms_;
  SumQuotient& found_;
  const Candidate& table_;
  std::vector<Element> before_;  // The product of the terms before each place, and that of those from it on.
  std::vector<Element> after_;
};

/// For one heap of a code that never splits. Its table has a period even where its quotient is infinite.
class LoneHeapReferee final : public Referee {
 public:
  LoneHeapReferee(const Term& term, Table outcomes) : term_(term), outcomes_(std::move(outcomes)) {}

  bool is_lost() override { return outcomes_.value(term_.heap) == 0; }

  LosesAfter after_move_in(std::size_t /*index*/) override {
    return [this, rest = term_.heap - stand_in(term_, 0)](std::span<const Heap> left) {
      return !left.empty() && outcomes_.value(rest + left.front()) == 0;
    };
  }

  [[nodiscard]] Heap stand_in(const Term& term, std::size_t /*most*/) const override {
    return std::min<Natural>(term.heap, Natural(term.game->traits().most_taken.value()) + 1).to_uint64();
  }

 private:
  const Term& term_;
  Table outcomes_;
};

Table misere_outcomes(const Rule& rule, Options options) {
  options.kind = Kind::outcome;
  options.kernel.clear();
  return Table(rule.misere(), options);
}

std::vector<Parts> winning_moves(Referee& referee, const Term& term, std::size_t index, std::size_t most,
                                 WorkMeter& meter) {
  const Heap listed = referee.stand_in(term, most);
  const LosesAfter loses_after = referee.after_move_in(index);
  std::set<std::vector<Heap>> first;
  const auto sift = [&](std::span<const Heap> left) {
    meter.add(left.size() + 1);
    const bool is_too_late =
        first.size() == most && !std::ranges::lexicographical_compare(left, *first.rbegin());
    if (is_too_late || !loses_after(left)) return;
    first.emplace(left.begin(), left.end());
    if (first.size() > most) first.erase(std::prev(first.end()));
  };
  term.game->for_each_option(listed, {sift, meter});
  std::vector<Parts> moves;
  for (const std::vector<Heap>& left : first) {
    Parts& parts = moves.emplace_back(left.begin(), left.end());
    if (!parts.empty()) parts.back() = parts.back() + (term.heap - listed);
  }
  return moves;
}

Solution solve_by(Referee& referee, std::span<const Term> terms, std::size_t listed, WorkMeter& meter) {
  Solution solution;
  solution.first_player_wins = !referee.is_lost();
  for (std::size_t index = 0; index < terms.size() && solution.first_player_wins && !solution.truncated;
       ++index) {
    add_moves(solution, listed, {index, terms[index].heap, {}},
              [&](std::size_t most) { return winning_moves(referee, terms[index], index, most, meter); });
  }
  return solution;
}

// Components with one rule get one game, unless that has only a name.
std::vector<Term> terms_of(std::span<const Component> position) {
  std::vector<Term> terms;
  std::map<std::string_view, const Game*> by_text;
  for (const auto& [table, heaps] : position) {
    const Game* game = &Game::of(table.rule()).in_normal_play();
    game->require_options();
    if (!game->traits().is_known_by_name) game = by_text.emplace(game->text(), game).first->second;
    for (const Natural& heap : heaps) {
      TableBackend::of(table).require_position(heap);
      terms.push_back({game, heap});
    }
  }
  return terms;
}

// A code's quotient may reach any heap, and a search would only begin by listing all the smaller ones.
bool is_worth_a_quick_search(const Term& term) {
  constexpr Heap kLargestOfCode = 100;
  return !term.game->traits().most_taken || term.heap <= kLargestOfCode;
}

bool is_code_that_never_splits(const Game& game) {
  return game.traits().most_taken && !game.traits().may_split();
}

[[noreturn]] void refuse_heap(const Term& term, std::string_view why) {
  const std::string text = fmt::format("in misere play, heap {} of {} is too large for a search, and {}",
                                       quote(term.heap.to_string()), quote(term.game->text()), why);
  if (!term.heap.fits_uint64()) throw Error(Fault::limit, text);
  throw SettingError(Fault::limit, text + " (", "limit", " lets the search go further)");
}

// With no period to prove, even a quotient must list every heap that the term can reach.
void require_listable(const Term& term, const Options& options) {
  const Game& game = *term.game;
  if (game.traits().most_taken) return;
  const Heap furthest =
      game.traits().surely_splits() ? std::max(default_last_heap(game), options.limit.value_or(0)) : kNoLimit;
  if (term.heap > furthest)
    refuse_heap(term, "this game has no bound on its moves, which a quotient's period needs");
}

// For a term that the quotient doesn't reach.
void require_searchable(const Term& term, const SumQuotient& found, const Options& options) {
  constexpr Heap kFurthestUnsplit = 1 << 24;
  const Game& game = *term.game;
  if (!game.traits().surely_splits() && !game.traits().most_taken) return;
  const Heap furthest = game.traits().surely_splits() ? kFurthestSearched : kFurthestUnsplit;
  if (term.heap <= std::max(furthest, options.limit.value_or(0))) return;
  refuse_heap(term, found.is_outgrown()
                        ? "the position's quotient grows too large before it reaches that heap"
                        : "the position's quotient has no proved period");
}

}  // namespace
}  // namespace misere

Solution solve_misere_by_rules(std::span<const Component> position, std::size_t max_moves) {
  using namespace misere;
  const Options& options = TableBackend::of(position.front().table).options();
  const std::vector<Term> terms = terms_of(position);
  const std::size_t listed = std::min(max_moves, most_listed(position));
  GameTree tree(machine_for(options), stopped_by(options));
  const auto solve_with = [&](Referee& referee) {
    Solution solution = solve_by(referee, terms, listed, tree.meter());
    require_whole_list(solution, listed, max_moves);
    return solution;
  };
  if (position.size() == 1 && terms.size() == 1 && is_code_that_never_splits(*terms.front().game)) {
    LoneHeapReferee by_table(terms.front(), misere_outcomes(position.front().table.rule(), options));
    return solve_with(by_table);
  }
  for (const Term& term : terms) require_listable(term, options);
  SearchReferee search(terms, tree);
  if (std::ranges::all_of(terms, is_worth_a_quick_search) && search.is_quick()) return solve_with(search);

  SumQuotient found(tree, options.limit, stopped_by(options));
  found.extend_to(terms);
  bool is_reached = true;
  for (const Term& term : terms) {
    if (found.element_of(*term.game, term.heap)) continue;
    require_searchable(term, found, options);
    is_reached = false;
  }
  if (!is_reached) return solve_with(search);
  QuotientReferee by_quotient(terms, found);
  return solve_with(by_quotient);
}

}  // namespace sgtab
