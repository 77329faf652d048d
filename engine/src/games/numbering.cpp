#include "games/numbering.hpp"

#include <algorithm>
#include <bit>

#include "base/bits.hpp"
#include "base/fail.hpp"
#include "games/game.hpp"

namespace sgtab {
namespace {

std::vector<Heap> moves_of_mask(std::uint64_t mask) {
  std::vector<Heap> moves;
  for_each_bit(mask, [&](unsigned bit) { moves.push_back(bit + 1); });
  return moves;
}

class ListedRules final : public Numbering {
 public:
  explicit ListedRules(std::vector<Rule> rules)
      : rules_(std::move(rules)),
        has_codes_(std::ranges::any_of(rules_, [](const Rule& rule) { return Game::of(rule).is_code(); })) {
    if (rules_.empty()) fail(Fault::input, "there is no rule to survey");
  }

  [[nodiscard]] std::uint64_t size() const override { return rules_.size(); }
  [[nodiscard]] Rule rule(std::uint64_t number) const override { return rules_[number]; }
  [[nodiscard]] std::string description() const override {
    return fmt::format("a list of {} rule{}", size(), size() == 1 ? "" : "s");
  }
  [[nodiscard]] std::span<const Rule> listed_rules() const override { return rules_; }
  [[nodiscard]] bool has_masks() const override { return false; }
  [[nodiscard]] bool has_codes() const override { return has_codes_; }

  [[nodiscard]] Batch batch(std::uint64_t first, std::size_t count) const override {
    Batch batch{first, {}, {}};
    for (const Rule& rule : listed_rules().subspan(first, count)) {
      const Game& game = Game::of(rule);
      const bool is_small = game.has_finite_moves() && game.moves.largest() <= FewMoves::kLargest;
      batch.add(is_small ? game.moves.list(FewMoves::kLargest) : std::vector<Heap>());
    }
    return batch;
  }

 private:
  std::vector<Rule> rules_;
  bool has_codes_;
};

}  // namespace

FewMoves FewMoves::of(std::span<const Heap> sorted) {
  FewMoves few;
  if (sorted.empty() || sorted.size() > kMost || sorted.back() > kLargest) return few;
  for (const Heap move : sorted) few.moves[few.count++] = static_cast<std::uint16_t>(move);
  return few;
}

FewMoves FewMoves::of_mask(std::uint64_t mask) { return of(moves_of_mask(mask)); }

std::uint64_t mask_of(std::span<const Heap> sorted) {
  if (sorted.empty() || sorted.back() > 64) return 0;
  std::uint64_t mask = 0;
  for (const Heap move : sorted) mask |= std::uint64_t{1} << (move - 1);
  return mask;
}

Rule rule_of_mask(std::uint64_t mask) { return Rule::subtraction(moves_of_mask(mask)); }

Family Family::list(std::vector<Rule> rules) {
  return Numbering::wrap(std::make_shared<ListedRules>(std::move(rules)));
}

std::uint64_t Family::size() const { return numbering_->size(); }

bool Family::has_codes() const { return numbering_->has_codes(); }

Rule Family::rule(std::uint64_t number) const {
  if (number >= size()) fail(Fault::input, "there is no rule {} in a family of {}", number, size());
  return numbering_->rule(number);
}

}  // namespace sgtab
