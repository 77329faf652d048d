#include "rules/game.hpp"

#include "base/arithmetic.hpp"

namespace sgtab {

Rule Game::subtraction(MoveSet moves) {
  std::string text = "sub:" + moves.text();
  return Rule(std::make_shared<const Game>(Game{Family::subtraction, std::move(moves), std::move(text)}));
}

Rule Game::all_but(const MoveSet& forbidden) {
  return Rule(std::make_shared<const Game>(
      Game{Family::all_but, forbidden.complement(), "allbut:" + forbidden.text()}));
}

Rule Game::nim() {
  return Rule(std::make_shared<const Game>(Game{Family::all_but, MoveSet().complement(), "nim"}));
}

std::optional<Heap> Game::window() const {
  if (family == Family::all_but) return saturating_add(unbounded_from(), unbounded_from() - 1);
  if (moves.is_finite()) return std::max<Heap>(moves.largest(), 1);
  return {};
}

std::uint64_t Game::cost_per_heap(Heap last) const {
  constexpr std::uint64_t kStoring = 100;
  constexpr double kDearest = 1e5;  // Sets with more moves are dense, and have quicker kernels.
  return kStoring + static_cast<std::uint64_t>(std::min(moves.run_bound(last), kDearest));
}

Heap Game::default_limit() const { return has_finite_moves() ? 1'000'000'000 : Heap{1} << 20; }

const std::string& Rule::text() const { return game_->text; }

}  // namespace sgtab
