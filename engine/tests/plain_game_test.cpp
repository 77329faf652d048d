// A game that lists its options, and says nothing else of itself, works everywhere.

#include <fstream>
#include <numeric>

#include "sgtab/play.hpp"
#include "sgtab/store.hpp"
#include "sgtab/verify.hpp"
#include "tree_search.hpp"

namespace sgtab::test {
namespace {

using OptionsOf = std::function<std::vector<Numbers>(Heap)>;

class PlainGame final : public Game {
 public:
  PlainGame(std::string name, OptionsOf options, const Traits& traits = {})
      : Game(std::move(name), traits), options_(std::move(options)) {}

  void for_each_option(Heap heap, const OptionVisitor& visit) const override {
    for (const Numbers& parts : options_(heap)) {
      visit(parts);
      visit(parts);  // As it may.
    }
  }

 private:
  OptionsOf options_;
};

// Heap n is a lone head at place n, and a move turns it and any run of coins before it.
std::vector<Numbers> ruler_options(Heap heap) {
  std::vector<Numbers> options;
  for (Heap first = 1; first <= heap; ++first) {
    options.emplace_back(heap - first);
    std::iota(options.back().begin(), options.back().end(), first);
  }
  std::ranges::sort(options);
  return options;
}

// The largest power of two that divides the heap (Winning Ways, chapter 14).
Numbers ruler_values(Heap last) {
  Numbers values(last + 1);
  for (Heap heap = 1; heap <= last; ++heap) values[heap] = heap & -heap;
  return values;
}

class PlainGames : public ::testing::Test {
 protected:
  const Rule ruler_ = Game::make<PlainGame>("ruler", &ruler_options);
  const ScratchFolder folder_;
};

TEST_F(PlainGames, HaveValuesOutcomesAndStatistics) {
  EXPECT_EQ(numbers_of(Table(ruler_).values(0, 71)), ruler_values(70));
  EXPECT_EQ(numbers_of(Table(ruler_, options_for(Kind::outcome)).values(0, 4)), (Numbers{0, 1, 1, 1}));
  const Table table(ruler_);
  const Stats stats = table.stats(70);
  EXPECT_EQ(table.kernel(), "reference");
  EXPECT_EQ(std::tuple(stats.max_value, stats.counts[1], stats.first_heap[32]), std::tuple(64, 35, 32));
  EXPECT_TRUE(fails(Fault::input, "only for", [&] { Table(ruler_, options_for(Kind::value, "onehot")); }));
}

// Taken for a subtraction game with no moves, it would be all zeros, with a proved period.
TEST_F(PlainGames, NeverGetAProof) {
  const Rule takes_one = Game::make<PlainGame>("takes-one", [](Heap heap) {
    return std::vector(heap == 0 ? 0 : 1, heap == 1 ? Numbers() : Numbers{heap - 1});
  });
  Options options;
  options.limit = 100;
  EXPECT_EQ(Table(takes_one, options).period(), (Period{Period::Status::observed, 2, 0, 0, 100, ""}));
  EXPECT_EQ(Table(ruler_, options).period().status, Period::Status::not_found);
  EXPECT_TRUE(fails(Fault::limit, "no criterion",
                    [&] { std::ignore = Table(takes_one).value(Natural::parse("10^30")); }));
  const SurveySummary summary = survey(Family::list({takes_one, Rule::parse("1,3,4"), ruler_}), {}, options);
  EXPECT_EQ(std::pair(summary.rules, summary.proved), (std::pair<std::uint64_t, std::uint64_t>(3, 1)));
}

TEST_F(PlainGames, AreSolvedAsTheirTreeSays) {
  TreeSearch search({ruler_}, [](const Rule&, Heap heap) { return ruler_options(heap); });
  for (Heap a = 0; a < 6; ++a) {
    for (Heap b = 0; b < 5; ++b) {
      const std::vector<Component> position{{Table(ruler_), {a, b}}};
      std::vector<std::vector<Numbers>> offered(2);
      for (const Move& move : solve(position).moves) offered[move.index].push_back(numbers_of(move.to));
      for (std::size_t index = 0; index < 2; ++index)
        EXPECT_EQ(offered[index], search.winning_moves({{0, a}, {0, b}}, index));
    }
  }
}

TEST_F(PlainGames, AreStoredOverManyRunsAndExtended) {
  const std::vector rules{ruler_};
  generate(rules, 20, folder_ / "t.h5");
  const Scaled scale(30, 2);
  Options options;
  options.time_limit = std::chrono::seconds(0);
  int runs = 0;
  while (runs < 100 && fails(Fault::stopped, "", [&] { generate(rules, 70, folder_ / "t.h5", {}, options); }))
    ++runs;
  EXPECT_GT(runs, 1);
  EXPECT_EQ(inspect(folder_ / "t.h5").format_version, kFormatVersion);  // No earlier release knows it.
  EXPECT_EQ(numbers_of(TableFile(folder_ / "t.h5").table(ruler_).values(0, 71)), ruler_values(70));
}

TEST_F(PlainGames, AreVerifiedToTheFirstWrongHeap) {
  const auto first_wrong_heap = [&](const Numbers& values) {
    std::ofstream file(folder_ / "values.txt");
    for (Heap heap = 0; heap < values.size(); ++heap) file << heap << ' ' << values[heap] << '\n';
    file.close();
    return verify(folder_ / "values.txt", {{}, ruler_}).first_wrong_heap;
  };
  Numbers values = ruler_values(70);  // The mex outgrows the first marks several times.
  EXPECT_EQ(first_wrong_heap(values), std::nullopt);
  values[64] = Heap{1} << 60;
  EXPECT_EQ(first_wrong_heap(values), 64);
}

TEST_F(PlainGames, GetNoTableIfTheyBreakTheirWord) {
  const Rule stays =
      Game::make<PlainGame>("stays", [](Heap heap) { return std::vector(heap / 5, Numbers{heap}); });
  EXPECT_TRUE(fails(Fault::input, "heap 5 moves to 5", [&] { std::ignore = Table(stays).value(9); }));
  const auto to_heap_one = [](Heap heap) { return std::vector(heap > 1 ? 1 : 0, Numbers{1}); };
  const Rule leaps = Game::make<PlainGame>("leaps", to_heap_one, Traits::of_bounded_moves(3));
  Options options;
  options.use_period = false;
  EXPECT_TRUE(
      fails(Fault::input, "its longest move", [&] { std::ignore = Table(leaps, options).stats(2'000'000); }));
}

}  // namespace
}  // namespace sgtab::test
