// A period must be the least, and the same however it is searched for. Small games are tried exhaustively,
// against a naive search.
#include "period/recurrence.hpp"
#include "support.hpp"

namespace sgtab::test {
namespace {

Period period_of(const Rule& rule, Kind kind = Kind::value, std::optional<Heap> limit = {},
                 const std::string& kernel = "") {
  Options options = options_for(kind, kernel);
  options.limit = limit;
  return Table(rule, options).period();
}

auto triple(const Period& period) { return std::tuple(period.period, period.preperiod, period.saltus); }

// With the default limit the run slides; with the limit at the proof's own length it is held whole.
void expect_least_period(const Rule& rule, Kind kind, Heap heaps) {
  SCOPED_TRACE(rule.text());
  const Period expected = naive_period(numbers_of(reference_values(rule, kind, heaps)));
  const Period found = period_of(rule, kind, Heap{1} << 30);
  ASSERT_EQ(found.status, Period::Status::proved);
  EXPECT_EQ(triple(found), triple(expected));
  if (found.criterion == "closed-form") return;
  EXPECT_EQ(period_of(rule, kind, found.heaps_examined), found);
  EXPECT_NE(period_of(rule, kind, found.heaps_examined - 1).status, Period::Status::proved);
}

TEST(Period, IsLeastForEverySubsetOfOneToEleven) {
  for (std::uint64_t mask = 0; mask < 2048; ++mask) {
    for (const Kind kind : {Kind::value, Kind::outcome}) expect_least_period(subset_rule(mask), kind, 1000);
  }
}

TEST(Period, IsLeastWithItsSaltusForEveryAllButSubsetOfOneToNine) {
  for (std::uint64_t mask = 0; mask < 512; ++mask) {
    const Rule rule = Rule::parse("allbut:" + subset_rule(mask).text().substr(4));
    for (const Kind kind : {Kind::value, Kind::outcome}) expect_least_period(rule, kind, 600);
  }
}

TEST(Period, SlidingAndHeldSearchesAgreeOnLongPreperiods) {
  std::mt19937_64 random(5);
  int late_starts = 0;
  for (int round = 0; round < 150; ++round) {
    const Rule rule = random_rule(random, 3 + random() % 4, 1, 400);
    const Period held = period_of(rule, Kind::value, 300'000);
    if (held.status != Period::Status::proved) continue;
    late_starts += held.preperiod > 5000 ? 1 : 0;
    EXPECT_EQ(period_of(rule), held) << rule.text();
  }
  EXPECT_GE(late_starts, 10);
}

TEST(Period, SlidingSearchIsExactAtTheLimit) {
  const Rule rule = Rule::parse("2,16,61,75,77");
  const Period found = period_of(rule);
  EXPECT_EQ(found, (Period{Period::Status::proved, 3539830, 131, 0, 3539830 + 131 + 77, "repeated-window"}));
  EXPECT_EQ(period_of(rule, Kind::value, found.heaps_examined), found);
  EXPECT_EQ(period_of(rule, Kind::value, found.heaps_examined - 1).status, Period::Status::not_found);
}

TEST(Period, IsTheSameOnEveryKernel) {
  const Rule rule = Rule::parse("7,17,22,32,39");
  for (const char* kernel : {"reference", "onehot", "ranges", "witness"})
    EXPECT_EQ(period_of(rule, Kind::value, {}, kernel), period_of(rule));
  for (const char* kernel : {"reference", "ranges"}) {
    for (const char* other : {"allbut:2,8,10", "nim", "3..8"}) {
      EXPECT_EQ(period_of(Rule::parse(other), Kind::value, Heap{1} << 21, kernel),
                period_of(Rule::parse(other)))
          << other;
    }
  }
}

TEST(Period, AvoidsKnownTraps) {
  EXPECT_EQ(period_of(Rule::parse("1,3")).period, 2);
  EXPECT_EQ(period_of(Rule::parse("1,4,10"), Kind::outcome).preperiod, 11);
  EXPECT_EQ(period_of(Rule::parse("4,6,11,14"), Kind::outcome).period, 17);
  EXPECT_EQ(period_of(Rule::parse("4,6,11,14")).period, 34);
  EXPECT_EQ(period_of(Rule::parse("sub:3..1e18")).period, 1'000'000'000'000'000'003);
}

TEST(Period, OfAnInfiniteSetIsNeverProved) {
  const Period early = period_of(Rule::parse("factorials"), Kind::value, 5000);
  EXPECT_EQ(early.status, Period::Status::observed);
  EXPECT_EQ(early.period, 25);
  EXPECT_EQ(Table(Rule::parse("factorials")).value(5050), 4);
  EXPECT_EQ(period_of(Rule::parse("powers-of-2")), (Period{Period::Status::observed, 3, 0, 0, 1 << 20, ""}));
  EXPECT_EQ(period_of(Rule::parse("squares"), Kind::value, 5000).status, Period::Status::not_found);
  EXPECT_EQ(period_of(Rule::parse("1,10^15"), Kind::value, 5000).status, Period::Status::observed);
}

std::optional<std::pair<Heap, Heap>> observed_by_definition(const std::vector<std::uint8_t>& values) {
  for (std::size_t period = 1; 3 * period <= values.size(); ++period) {
    std::size_t from = values.size() - period;
    while (from > 0 && values[from - 1] == values[from - 1 + period]) --from;
    if (2 * from <= values.size() && values.size() - from >= 3 * period) return std::pair(period, from);
  }
  return {};
}

TEST(Period, ObservedFollowsItsDefinitionOnEveryShortBinarySequence) {
  for (unsigned bits = 2; bits < 1U << 15; ++bits) {
    std::vector<std::uint8_t> cells;
    for (unsigned rest = bits; rest > 1; rest /= 2) cells.push_back(rest % 2);
    Values values;
    values.append(std::span<const std::uint8_t>(cells));
    HeldValues held(0, values);
    const std::optional<Repeat> found = observed_repeat(Keys(held, false), cells.size());
    ASSERT_EQ(found ? std::optional(std::pair(found->period, found->preperiod)) : std::nullopt,
              observed_by_definition(cells))
        << bits;
  }
}

}  // namespace
}  // namespace sgtab::test
