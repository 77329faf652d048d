// A survey must cover just its family's rules, and find for each what a search of that rule alone does, on
// every kernel.
#include "sgtab/survey.hpp"

#include "games/numbering.hpp"
#include "support.hpp"
#include "survey/batch_kernel.hpp"

namespace sgtab::test {
namespace {

Period reference_period(const Rule& rule, Kind kind, std::optional<Heap> limit = {}) {
  Options options = options_for(kind, "reference");
  options.limit = limit;
  return Table(rule, options).period();
}

void expect_batch_kernel_agrees(const Family& family, const BatchKernel& kernel) {
  const Batch batch = Numbering::of(family).batch(0, family.size());
  for (const Kind kind : {Kind::value, Kind::outcome}) {
    std::vector<Period> expected;
    for (std::size_t i = 0; i < batch.size(); ++i)
      expected.push_back(reference_period(family.rule(i), kind, 200'000));
    for (const SimdTarget target : supported_simd_targets()) {
      std::vector<Repeat> found(batch.size());
      kernel.solve({batch, kind, target, true, [] {}}, found);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const bool is_long =
            expected[i].status != Period::Status::proved || expected[i].heaps_examined > 15'000;
        if (is_long && found[i].period == 0) continue;
        ASSERT_EQ(std::pair(found[i].period, found[i].preperiod),
                  std::pair(expected[i].period, expected[i].preperiod))
            << family.rule(i).text() << " on " << simd_name(target);
      }
    }
  }
}

Family random_family(std::size_t most_moves, Heap largest) {
  std::mt19937_64 random(largest);
  std::vector<Rule> rules;
  while (rules.size() < 300) rules.push_back(random_rule(random, 1 + random() % most_moves, 1, largest));
  return Family::list(rules);
}

TEST(BatchKernels, BitSlicedAgreesWithTheReference) {
  expect_batch_kernel_agrees(Family::subsets({1, 12, 0, false}), kBitSlicedKernel);
  expect_batch_kernel_agrees(random_family(300, 64), kBitSlicedKernel);
  expect_batch_kernel_agrees(
      Family::list({Rule::parse("1..64"), Rule::parse("sub:64"), Rule::parse("sub:1")}), kBitSlicedKernel);
}

TEST(BatchKernels, SteppingAgreesWithTheReference) {
  expect_batch_kernel_agrees(Family::subsets({1, 7, 0, false}), kSteppingKernel);
  expect_batch_kernel_agrees(Family::subsets({33, 35, 3, false}), kSteppingKernel);
  expect_batch_kernel_agrees(random_family(7, 100), kSteppingKernel);
  expect_batch_kernel_agrees(random_family(3, FewMoves::kLargest), kSteppingKernel);
}

TEST(Family, BatchesHoldTheNumberedRules) {
  for (const SubsetOptions shape : {SubsetOptions{5, 9, 0, false},
                                    {60, 68, 3, false},
                                    {2, 20, 0, true},
                                    {50, 70, 6, true},
                                    {1, 70, 1, false}}) {
    const Family family = Family::subsets(shape);
    const std::uint64_t first = family.size() / 3;
    const Batch batch = Numbering::of(family).batch(first, family.size() - first);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const FewMoves few = batch.few_moves(i);
      const Rule rule = batch.masks[i] != 0
                            ? rule_of_mask(batch.masks[i])
                            : Rule::subtraction(Numbers(few.list().begin(), few.list().end()));
      ASSERT_EQ(rule.text(), family.rule(first + i).text());
    }
  }
}

TEST(Family, IsNumberedWithoutBeingHeld) {
  const Family subsets = Family::subsets({1, 63, 0, false});
  EXPECT_EQ(subsets.size(), (std::uint64_t{1} << 63) - 1);
  EXPECT_EQ(subsets.rule(subsets.size() - 1).text(), "sub:1..63");
  const Family triples = Family::subsets({1, 1'000'000, 3, false});
  EXPECT_EQ(triples.size(), std::uint64_t{1'000'000} * 999'999 * 999'998 / 6);
  EXPECT_EQ(triples.rule(triples.size() - 1).text(), "sub:999998,999999,1000000");
}

TEST(Family, OrdersSetsLexicographically) {
  for (std::uint64_t pair = 0; pair < 4096; ++pair) {
    const std::array rules{subset_rule(pair / 64), subset_rule(pair % 64)};
    const MoveSet& a = moves_of(Game::of(rules[0]));
    const MoveSet& b = moves_of(Game::of(rules[1]));
    ASSERT_EQ(members_precede(a.ranges(), b.ranges()), a.list(9) < b.list(9)) << a.text() << " " << b.text();
  }
}

TEST(Survey, ResolvesExactlyWhatPeriodProvesAtTheLimit) {
  const Family family = Family::subsets({1, 11, 0, false});
  for (const Heap limit : {1, 40}) {
    Options options;
    options.limit = limit;
    std::uint64_t next = 0;
    SurveyOptions how;
    how.on_row = [&](const SurveyRow& row) {
      const Period period = Table(row.rule, options).period();
      EXPECT_EQ(row.number, next++);
      EXPECT_EQ(row.period, period.status == Period::Status::proved ? period.period : 0) << row.rule.text();
    };
    const SurveySummary summary = survey(family, how, options);
    EXPECT_EQ(next, family.size());
    EXPECT_LT(summary.proved, summary.rules);
  }
}

TEST(Survey, IsTheSameOnEveryKernel) {
  const Family family = Family::subsets({30, 42, 5, true});
  const SurveySummary expected = survey(family, {}, options_for(Kind::outcome, "reference"));
  // From github.com/karthiksrikumar/Exponential-Periods-in-Finite-Subtraction-Games.
  EXPECT_EQ(expected.records.back().period, 48965);
  for (const char* kernel : {"", "bit-sliced", "stepping", "bits"})
    EXPECT_EQ(survey(family, {}, options_for(Kind::outcome, kernel)), expected) << kernel;
}

TEST(Survey, PassesOnWhatTheCallbackThrows) {
  SurveyOptions how;
  how.on_row = [](const SurveyRow& row) {
    if (row.number == 500) throw Error(Fault::file, "enough");
  };
  EXPECT_TRUE(fails(Fault::file, "enough", [&] { survey(Family::subsets({1, 30, 0, false}), how); }));
}

}  // namespace
}  // namespace sgtab::test
