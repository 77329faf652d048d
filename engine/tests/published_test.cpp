// Numbers that others have published, and so that can't share a mistake with this code.
#include "support.hpp"

namespace sgtab::test {
namespace {

Stats stats_of(const char* rule, Heap last, Kind kind = Kind::value) {
  return Table(Rule::parse(rule), options_for(kind)).stats(last);
}

TEST(Published, FirstHeapsOfValues) {
  EXPECT_EQ(stats_of("fibonacci", 300'000).first_heap.at(15), 206025);  // OEIS A019307
  EXPECT_EQ(stats_of("factorials", 700'000).first_heap.at(9), 630373);  // OEIS A355556
  EXPECT_EQ(stats_of("squares", 30'000).first_heap.at(45), 23472);      // OEIS A297963
  const Stats primes = stats_of("primes", 1'000'000);                   // OEIS A355557
  EXPECT_EQ(primes.max_value, 11);
  EXPECT_EQ(primes.first_heap.at(11), 156);
}

TEST(Published, LosingHeaps) {
  const auto nth_losing = [](const char* rule, std::size_t count) {
    Natural last;
    Table(Rule::parse(rule), options_for(Kind::outcome)).find(0, 0, 1000, [&](const Natural& heap) {
      last = heap;
      return --count > 0;
    });
    return last.to_uint64();
  };
  EXPECT_EQ(nth_losing("squares", 11), 34);  // OEIS A030193
  EXPECT_EQ(nth_losing("primes", 12), 100);  // OEIS A025043
}

// From github.com/karthiksrikumar/Exponential-Periods-in-Finite-Subtraction-Games.
TEST(Published, OutcomePeriodOfAFiveMoveSet) {
  EXPECT_EQ(Table(Rule::parse("13,24,42,53,66"), options_for(Kind::outcome)).period().period, 8265820);
}

}  // namespace
}  // namespace sgtab::test
