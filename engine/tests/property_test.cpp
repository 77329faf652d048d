// Seeded properties of random rules of every family.

#include <map>

#include "sgtab/play.hpp"
#include "sgtab/store.hpp"
#include "sgtab/verify.hpp"
#include "support.hpp"

namespace sgtab::test {
namespace {

TEST(Property, CanonicalFormsParseBackToTheSameGame) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 1000; ++round) {
    const Rule rule = Rule::parse(random_rule_text(random));
    const Rule again = Rule::parse(rule.text());
    ASSERT_EQ(again.text(), rule.text());
    ASSERT_TRUE(reference_values(again, Kind::value, 30) == reference_values(rule, Kind::value, 30))
        << rule.text();
  }
}

/// Searches the whole game tree of a sum, and knows nothing of values.
class TreeSearch {
 public:
  using Position = std::vector<std::pair<std::size_t, Heap>>;  // Each heap, after its game's place.

  explicit TreeSearch(std::vector<Rule> rules) : rules_(std::move(rules)) {}

  std::vector<Numbers> winning_moves(const Position& position, std::size_t index) {
    const auto [game, heap] = position[index];
    std::vector<Numbers> moves;
    for (const Numbers& parts : all_options(rules_[game], heap)) {
      Position after = position;
      after.erase(after.begin() + static_cast<std::ptrdiff_t>(index));
      for (const Heap part : parts) after.emplace_back(game, part);
      if (!wins(after)) moves.push_back(parts);
    }
    return moves;
  }

  bool wins(Position position) {
    std::ranges::sort(position);
    if (const auto found = known_.find(position); found != known_.end()) return found->second;
    bool has_move = false;
    for (std::size_t index = 0; index < position.size() && !has_move; ++index)
      has_move = !winning_moves(position, index).empty();
    return known_[position] = has_move;
  }

 private:
  std::vector<Rule> rules_;
  std::map<Position, bool> known_;
};

TEST(Property, TheMovesOfferedAreTheLegalOnesThatWinTheGameTree) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 200; ++round) {
    const std::vector rules{Rule::parse(random_rule_text(random)), Rule::parse(random_rule_text(random))};
    const TreeSearch::Position heaps{{0, random() % 9}, {0, random() % 5}, {1, random() % 8}};
    const std::vector<Component> position{{Table(rules[0]), {heaps[0].second, heaps[1].second}},
                                          {Table(rules[1]), {heaps[2].second}}};
    const Solution solution = solve(position);
    std::vector<std::vector<Numbers>> offered(heaps.size());
    for (const Move& move : solution.moves) offered[move.index].push_back(numbers_of(move.to));
    TreeSearch search(rules);
    SCOPED_TRACE(rules[0].text() + " + " + rules[1].text());
    ASSERT_EQ(solution.first_player_wins, search.wins(heaps));
    for (std::size_t index = 0; index < heaps.size(); ++index)
      ASSERT_EQ(offered[index], search.winning_moves(heaps, index));
  }
}

TEST(Property, AFileAnswersAsItsRuleDoesAndVerifies) {
  const ScratchFolder folder;
  std::mt19937_64 random(3);
  for (int round = 0; round < 24; ++round) {
    std::vector<Rule> rules;
    while (rules.size() < 12) rules.push_back(Rule::parse(random_rule_text(random)));
    const Heap last = random() % 120;
    Options options = options_for(round % 3 == 0 ? Kind::outcome : Kind::value);
    generate(rules, last, folder / "t.h5", {true, round % 2 == 0, {}, nullptr}, options);
    ASSERT_EQ(verify(folder / "t.h5").fault, "");
    options.limit = last + 1;
    for (const Rule& rule : rules) {
      SCOPED_TRACE(rule.text() + " to " + std::to_string(last));
      const Table stored = TableFile(folder / "t.h5").table(rule);
      const Table computed(rule, options);
      ASSERT_EQ(stored.values(0, last + 1), computed.values(0, last + 1));
      const Heap part = random() % (last + 1);
      ASSERT_EQ(stored.stats(part).digest, computed.stats(part).digest);
      ASSERT_EQ(stored.stats(part).sparse, computed.stats(part).sparse);
      if (stored.period().status != Period::Status::proved) continue;
      ASSERT_EQ(stored.period(), computed.period());
      ASSERT_EQ(stored.value(Natural::parse("10^30")), computed.value(Natural::parse("10^30")));
    }
  }
}

}  // namespace
}  // namespace sgtab::test
