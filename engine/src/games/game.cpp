#include "games/game.hpp"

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

Rule Game::unknown() { return Rule(std::make_shared<const Game>(Game{Family::unknown, {}, ""})); }

Rule Game::take_and_break(Code code) {
  std::string text = code.text();
  return Rule(std::make_shared<const Game>(
      Game{Family::take_and_break, {}, std::move(text), std::make_shared<const Code>(std::move(code))}));
}

bool Game::is_nim() const {
  return is_code() ? code().is_nim() : family == Family::all_but && unbounded_from() == 1;
}

bool Game::has_criterion() const {
  if (!is_code()) return window().has_value();
  if (code().tail.empty()) return code().splits == Code::Splits::all;
  return code().is_nim() || code().is_laskers_nim();
}

std::optional<Heap> Game::window() const {
  if (is_code()) return {};
  if (family == Family::all_but) return saturating_add(unbounded_from(), unbounded_from() - 1);
  if (moves.is_finite()) return std::max<Heap>(moves.largest(), 1);
  return {};
}

std::uint64_t Game::cost_per_heap(Heap last) const {
  constexpr std::uint64_t kStoring = 100;
  constexpr double kDearest = 1e5;  // Sets with more moves are dense, and have quicker kernels.
  if (is_code()) return splits() ? static_cast<std::uint64_t>(kDearest) : kStoring + max_move();
  return kStoring + static_cast<std::uint64_t>(std::min(moves.run_bound(last), kDearest));
}

Heap Game::default_limit() const {
  if (has_finite_moves()) return 1'000'000'000;
  return Heap{1} << (is_code() && code().most_heaps() == 3 ? 14 : 20);
}

const std::string& Rule::text() const { return game_->text; }

}  // namespace sgtab
