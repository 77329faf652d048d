// The plainest family, a list of rules, and Family's own functions, which only ask its Numbering.

#include "games/numbering.hpp"

#include <algorithm>
#include <bit>

#include "base/fail.hpp"
#include "games/game.hpp"

namespace sgtab {
namespace {

class ListedRules final : public Numbering {
 public:
  explicit ListedRules(std::vector<Rule> rules)
      : rules_(std::move(rules)), has_profiles_(std::ranges::any_of(rules_, has_profile)) {
    if (rules_.empty()) fail(Fault::input, "there is no rule to survey");
  }

  [[nodiscard]] std::uint64_t size() const override { return rules_.size(); }
  [[nodiscard]] Rule rule(std::uint64_t number) const override { return rules_[number]; }
  [[nodiscard]] std::string description() const override {
    return fmt::format("a list of {} rule{}", size(), size() == 1 ? "" : "s");
  }
  [[nodiscard]] std::span<const Rule> listed_rules() const override { return rules_; }
  [[nodiscard]] bool has_masks() const override { return false; }
  [[nodiscard]] bool has_profiles() const override { return has_profiles_; }

  [[nodiscard]] Batch batch(std::uint64_t first, std::size_t count) const override {
    Batch batch{first, {}, {}};
    for (const Rule& rule : listed_rules().subspan(first, count)) batch.add(moves_for_batch(Game::of(rule)));
    return batch;
  }

 private:
  static bool has_profile(const Rule& rule) { return Game::of(rule).traits().has_profile; }

  std::vector<Rule> rules_;
  bool has_profiles_;
};

}  // namespace

Family Family::list(std::vector<Rule> rules) {
  return Numbering::wrap(std::make_shared<ListedRules>(std::move(rules)));
}

std::uint64_t Family::size() const { return numbering_->size(); }

bool Family::has_codes() const { return numbering_->has_profiles(); }

Rule Family::rule(std::uint64_t number) const {
  if (number >= size()) fail(Fault::input, "there is no rule {} in a family of {}", number, size());
  return numbering_->rule(number);
}

}  // namespace sgtab
