#pragma once

#include <optional>
#include <string>

#include "games/codes/code.hpp"
#include "games/moves/move_set.hpp"
#include "sgtab/rule.hpp"

namespace sgtab {

/// What a Rule holds.
struct Game {
  enum class Family { subtraction, all_but, take_and_break, unknown };

  Family family = Family::subtraction;
  MoveSet moves;  ///< The amounts that may be taken. For all_but, the last range has no end.
  std::string text;
  /// Only for take_and_break, which has no `moves`.
  std::shared_ptr<const Code> shared_code{};

  static const Game& of(const Rule& rule) { return *rule.game_; }
  static Rule subtraction(MoveSet moves);
  static Rule all_but(const MoveSet& forbidden);
  static Rule nim();
  /// That of someone's own values. It has no text and no moves.
  static Rule unknown();
  static Rule take_and_break(Code code);

  [[nodiscard]] bool is_code() const { return family == Family::take_and_break; }
  [[nodiscard]] const Code& code() const { return *shared_code; }
  /// Whether some move leaves two heaps or more.
  [[nodiscard]] bool splits() const { return is_code() && code().most_heaps() > 1; }
  /// In any notation.
  [[nodiscard]] bool is_nim() const;
  /// Whether any number of heaps can prove a period. See docs/algorithms.md.
  [[nodiscard]] bool has_criterion() const;

  [[nodiscard]] bool has_finite_moves() const { return family == Family::subtraction && moves.is_finite(); }
  /// For all_but: every amount from this one on may be taken.
  [[nodiscard]] Heap unbounded_from() const { return moves.ranges().back().first; }

  /// What a survey files its records under: the largest move or forbidden one, or the last digit's place.
  [[nodiscard]] Heap max_move() const {
    if (is_code()) return code().last_place();
    return family == Family::all_but ? unbounded_from() - 1 : moves.largest();
  }

  /// How many consecutive values decide all later ones, if a fixed number does. See docs/algorithms.md.
  [[nodiscard]] std::optional<Heap> window() const;

  /// A rough measure, in moves, for sharing rules out evenly. The same on every machine.
  [[nodiscard]] std::uint64_t cost_per_heap(Heap last) const;

  /// How many heaps to examine for a period when the user doesn't say.
  [[nodiscard]] Heap default_limit() const;
};

}  // namespace sgtab
