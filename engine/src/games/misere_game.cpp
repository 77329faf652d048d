// Any heap game in misere play. It has the other game's options, and keeps only those of its traits that
// don't rest on the XOR of values. Its own text keeps its tables apart from normal ones, in files and
// checkpoints too.

#include "base/fail.hpp"
#include "base/lines.hpp"
#include "games/game.hpp"
#include "games/notation.hpp"
#include "text/refusals.hpp"

namespace sgtab {
namespace {

Traits misere_traits(const Traits& normal) {
  Traits traits;
  const bool has_bounded_moves = normal.most_taken && !normal.may_split();
  if (has_bounded_moves)
    traits = Traits::of_bounded_moves(normal.longest_move.value_or(*normal.most_taken + 1));
  traits.is_misere = true;
  traits.most_heaps = normal.most_heaps;
  traits.outcomes_suffice = true;
  traits.lists_options = normal.lists_options;
  // A search gets dearer so fast that no heap is computed unasked.
  traits.may_fail = normal.may_fail || normal.may_split();
  traits.is_known_by_name = normal.is_known_by_name;
  traits.power_of_options = normal.power_of_options;
  traits.format_of_proofs = traits.file_format;
  const bool is_all_but = normal.window && !normal.longest_move;
  if (is_all_but) {
    // Long enough that half of it has no 0 or 1. See docs/misere.md.
    traits.window = saturating_add(*normal.window, saturating_add(*normal.window, 1));
    traits.outcomes_suffice = normal.is_nim;
  }
  return traits;
}

class MisereGame final : public Game {
 public:
  MisereGame(const std::string& normal_text, Rule normal)
      : Game(std::string(kMiserePrefix) + normal_text, misere_traits(of(normal).traits())),
        normal_(std::move(normal)) {}

  [[nodiscard]] const Rule* normal_rule() const override { return &normal_; }
  void for_each_option(Heap heap, const OptionVisitor& visit) const override {
    if (!visit.only_adds_values) return normal().for_each_option(heap, visit);
    normal().for_each_option(heap, {visit.take, visit.meter});  // Two equal heaps don't cancel here.
  }
  void require_options() const override { normal().require_options(); }
  void require_name() const override { normal().require_name(); }
  [[nodiscard]] const MoveSet* fixed_amounts() const override { return normal().fixed_amounts(); }

  [[nodiscard]] Heap default_limit() const override {
    constexpr Heap kSearchedInMoments = 40;
    return traits().may_split() ? kSearchedInMoments : normal().default_limit();
  }
  [[nodiscard]] Heap always_in_reach() const override {
    return traits().surely_splits() ? kFurthestSearched : normal().always_in_reach();
  }
  [[nodiscard]] std::uint64_t cost_per_heap(Heap last) const override { return normal().cost_per_heap(last); }
  [[nodiscard]] std::uint64_t value_bound(Heap last) const override {
    if (traits().may_split()) return kNoLimit;
    const std::uint64_t by_moves = is_subtraction() ? normal().value_bound(last) : last;
    return std::max<std::uint64_t>(std::min(by_moves, traits().longest_move.value_or(kNoLimit)), 1);
  }
  [[nodiscard]] std::string_view why_no_proof() const override {
    if (!traits().surely_splits()) return normal().why_no_proof();
    return "where heaps split, sgtab proves one only for the misere outcomes of a code";
  }
  [[nodiscard]] Heap max_move() const override { return normal().max_move(); }
  [[nodiscard]] std::span<const Range> tie_breaker() const override { return normal().tie_breaker(); }

 private:
  [[nodiscard]] const Game& normal() const { return of(normal_); }

  Rule normal_;
};

std::optional<Rule> parse_misere(std::string_view text) {
  if (!has_prefix(text, kMiserePrefix)) return {};
  const std::string_view rest = trim(text.substr(kMiserePrefix.size()));
  if (has_prefix(rest, kMiserePrefix)) fail(Fault::input, "{} has 'misere:' twice", quote(text));
  return Rule::parse(rest).misere();
}

}  // namespace

Rule Rule::misere() const {
  if (is_misere()) return *this;
  if (coordinates() != 1) refuse_misere_cells();
  // The code 0.[3] is Nim, but has none of the tuned code that serves Nim in misere play.
  const bool is_code_of_nim = game_->traits().is_nim && !game_->is_subtraction();
  return Game::make<MisereGame>(text(), is_code_of_nim ? parse("nim") : *this);
}

bool Rule::is_misere() const { return game_->traits().is_misere; }

extern const Notation kMisereNotation{&parse_misere, [] { return std::vector{std::string(kMiserePrefix)}; }};

}  // namespace sgtab
