// Sink subtraction: a move may take more than the heap has, and then leaves nothing. Heap 0 has no moves.
//
// In sink:2,5,7, heap 3 moves to 1 by taking 2, and to 0 by taking 5 or 7. From the longest move on, no move
// overshoots, so every heap has the same moves.

#include "games/game.hpp"
#include "games/moves/move_set_parser.hpp"
#include "games/notation.hpp"

namespace sgtab {
namespace {

constexpr std::string_view kSinkPrefix = "sink:";

Traits sink_traits(const MoveSet& moves) {
  if (moves.is_finite()) return Traits::of_bounded_moves(moves.largest());
  Traits traits;
  traits.most_heaps = 1;
  traits.outcomes_suffice = true;
  return traits;
}

class SinkGame final : public Game {
 public:
  explicit SinkGame(MoveSet moves)
      : Game(std::string(kSinkPrefix) + moves.text(), sink_traits(moves)), moves_(std::move(moves)) {}

  void for_each_option(Heap heap, const OptionVisitor& visit) const override {
    if (heap == 0) return;
    moves_.for_each(heap - 1, [&](Heap taken) { visit_rest(heap - taken, visit); });
    const bool may_take_all = !moves_.is_finite() || moves_.largest() >= heap;
    if (may_take_all) visit({});
  }

  [[nodiscard]] std::span<const Range> tie_breaker() const override { return moves_.ranges(); }

 private:
  MoveSet moves_;
};

std::optional<Rule> parse_sink(std::string_view text) {
  if (!has_prefix(text, kSinkPrefix)) return {};
  return Game::make<SinkGame>(parse_move_set(text.substr(kSinkPrefix.size())));
}

}  // namespace

extern const Notation kSinkNotation{&parse_sink, [] { return std::vector{std::string(kSinkPrefix)}; }};

}  // namespace sgtab
