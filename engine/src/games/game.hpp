// The one idea of a game that the engine has.
//
// A game lists the options of a heap: what each move leaves. That alone makes it work in every command. Its
// Traits say what else may be assumed of it, and each of their defaults is true of every game. Tuned code
// opts in: it asks whether a game is of the one class that it was written for.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/arithmetic.hpp"
#include "base/growth.hpp"
#include "base/keep_alive.hpp"
#include "base/range.hpp"
#include "base/version.hpp"
#include "sgtab/table.hpp"

namespace sgtab {

/// Takes the heaps that one move leaves: smallest first, none of them 0, and maybe none at all.
struct OptionVisitor {
  std::function<void(std::span<const Heap>)> take;
  /// For a game that can work long between two options.
  WorkMeter& meter;
  /// Then the heaps may come in any order, and two that are equal may be left out.
  bool only_adds_values = false;
  /// If given, a game may ask it before it makes a long list: each heap of these runs, so many times.
  std::function<bool(std::span<const Range>, std::uint64_t)> wants{};

  void operator()(std::span<const Heap> heaps) const { take(heaps); }
};

class MoveSet;

struct Traits {
  /// For a game whose moves take at most `longest` tokens and split nothing, and in which all heaps from
  /// `longest` on have the same moves.
  static Traits of_bounded_moves(Heap longest);

  /// No move leaves more heaps than this.
  std::uint64_t most_heaps = kNoLimit;
  /// As of_bounded_moves() describes.
  std::optional<Heap> longest_move;
  /// No move takes more tokens, and heaps past this all have the same moves: what one takes decides how many
  /// heaps it may leave, and those may be of any sizes.
  std::optional<Heap> most_taken;
  /// So many consecutive values decide the next, wherever they stand. A window that repeats proves a period.
  std::optional<Heap> window;
  /// A heap's outcome follows from those of smaller heaps. Else outcomes are read off the values.
  bool outcomes_suffice = false;
  /// Whether to look for a period in which the values rise.
  bool may_have_saltus = true;
  /// Whether every move that splits takes an even number of tokens, or every one an odd number.
  SparseSpace::Parity split_parity = SparseSpace::Parity::none;
  /// Its tables record their SparseSpace::depth.
  bool has_depth = false;
  /// Its row in a survey has a Profile.
  bool has_profile = false;
  /// Each heap moves to every smaller one, and nowhere else.
  bool is_nim = false;
  /// Whoever moves last loses. A heap with no move then has the value 1, and values don't add.
  bool is_misere = false;
  /// False for the game of someone's own values, and for a function that is known only by its name.
  bool lists_options = true;
  /// Listing a heap's options may throw, so no heap is computed unasked, and a failure loses none.
  bool may_fail = false;
  /// Its text doesn't tell it from another game, so stored values may be another's.
  bool is_known_by_name = false;
  /// The options of heap n number about n to this power, at most. 0: as the splits into `most_heaps` do.
  unsigned power_of_options = 0;
  /// The format of a file that holds it: the first whose readers all know the game.
  unsigned file_format = kFormatVersion;
  /// The same for a survey, which doesn't say how a period was proved: the first that knows all its criteria.
  unsigned format_of_proofs = 1;

  [[nodiscard]] bool may_split() const { return most_heaps > 1; }
  /// Not so for a game given as a function, which might never split.
  [[nodiscard]] bool surely_splits() const { return may_split() && !is_known_by_name; }
  /// Whether a heap's value may need that of a sum which no XOR gives.
  [[nodiscard]] bool needs_search() const { return is_misere && may_split(); }
  /// Of a heap with no move.
  [[nodiscard]] std::uint64_t terminal_value() const { return is_misere ? 1 : 0; }
};

/// What a Rule holds. Immutable, so that threads may share it.
class Game {
 public:
  virtual ~Game() = default;

  static const Game& of(const Rule& rule) { return *rule.game_; }
  template <class Class, class... Arguments>
  static Rule make(Arguments&&... arguments) {
    return Rule(std::make_shared<const Class>(std::forward<Arguments>(arguments)...));
  }

  /// The canonical form.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  /// A game of another kind with just the same options, whose tuned code serves this one. Or this one.
  [[nodiscard]] virtual const Game& shape() const { return *this; }
  [[nodiscard]] bool has_other_shape() const { return &shape() != this; }
  /// Null unless this is a misere game. That is of no other class, so tuned code must ask for this one.
  [[nodiscard]] virtual const Rule* normal_rule() const { return nullptr; }
  /// The game with the same options in normal play, which may be this one.
  [[nodiscard]] const Game& in_normal_play() const { return traits_.is_misere ? of(*normal_rule()) : *this; }
  /// Whether it is a subtraction game, however it is written, in either play.
  [[nodiscard]] bool is_subtraction() const { return in_normal_play().shape().fixed_amounts() != nullptr; }
  /// Null unless its shape is of that class. For the tuned code of that class alone.
  template <class Class>
  [[nodiscard]] const Class* as() const {
    return dynamic_cast<const Class*>(&shape());
  }

  /// Visits each move, in any order and maybe more than once. Every heap that it leaves is smaller.
  virtual void for_each_option(Heap heap, const OptionVisitor& visit) const = 0;
  /// Throws Fault::input, and says what is missing, unless Traits::lists_options.
  virtual void require_options() const {}
  /// Throws Fault::input if it has no text that a file could hold it under.
  virtual void require_name() const {}
  /// The same options, if they are to take any one of these amounts that the heap has. Else null.
  [[nodiscard]] virtual const MoveSet* fixed_amounts() const { return nullptr; }

  // No value depends on the rest.

  /// How many heaps to examine for a period when the user doesn't say.
  [[nodiscard]] virtual Heap default_limit() const;
  /// A lookup computes up to this heap unasked. A later one needs a period, or a higher limit.
  [[nodiscard]] virtual Heap always_in_reach() const;
  /// A rough measure, in moves, for sharing rules out evenly. The same on every machine.
  [[nodiscard]] virtual std::uint64_t cost_per_heap(Heap last) const;
  /// No value of a heap up to `last` is larger.
  [[nodiscard]] virtual std::uint64_t value_bound(Heap /*last*/) const { return kNoLimit; }
  /// Ends the sentence "a heap needs a proved period, and ...", if the game has no criterion.
  [[nodiscard]] virtual std::string_view why_no_proof() const {
    return "sgtab has no criterion for this game";
  }
  /// What a survey files its records under.
  [[nodiscard]] virtual Heap max_move() const { return traits_.longest_move.value_or(0); }
  /// Of two rules that tie for a record, the one whose amounts come first holds it; then the text decides.
  [[nodiscard]] virtual std::span<const Range> tie_breaker() const { return {}; }

 protected:
  /// For cost_per_heap(): storing a value, and the dearest heap that is told from others.
  static constexpr std::uint64_t kCostOfStoring = 100;
  static constexpr std::uint64_t kHighestCost = 100'000;

  explicit Game(std::string text, const Traits& traits = {}) : text_(std::move(text)), traits_(traits) {}

 private:
  std::string text_;
  Traits traits_;
};

/// In misere play, no larger heap that splits is searched unasked.
constexpr Heap kFurthestSearched = 128;

/// Visits the option that leaves one heap, or nothing if that is 0.
inline void visit_rest(Heap rest, const OptionVisitor& visit) { visit({&rest, rest == 0 ? 0U : 1U}); }

/// Throws Fault::limit if a move from this heap leaves too many heaps to list.
void require_few_heaps(double left, Heap heap);

/// Throws Fault::input, for a function that is known only by its name.
[[noreturn]] void refuse_for_lack_of_function(std::string_view rule);

/// How the time of a heap may grow, for a method that visits its options or fewer.
Growth growth_of_options(const Game& game);

/// What so many rules take in bytes, also while they are parsed, if their text has so many letters.
constexpr double memory_of_rules(double rules, double letters) { return 300 * rules + 12 * letters; }

/// The format of a file that holds these rules.
unsigned file_format_for(std::span<const Rule> rules);

/// The game of someone's own values. It has no text, and lists no options.
Rule unknown_game();

/// How many heaps a search for the game's period may examine. Throws Fault::input for none.
Heap limit_for(const Options& options, const Game& game);

}  // namespace sgtab
