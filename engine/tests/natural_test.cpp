// Numbers of any size must be read exactly in every notation, and must not change where they cross 64 bits.
#include "base/arithmetic.hpp"
#include "support.hpp"

namespace sgtab::test {
namespace {

TEST(Natural, ReadsEveryNotationExactly) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"0", "0"},
      {"007", "7"},
      {"1_000_000", "1000000"},
      {"1e9", "1000000000"},
      {"2.5e9", "2500000000"},
      {"2.50E1", "25"},
      {"1e+3", "1000"},
      {"100e-2", "1"},
      {"2^32-1", "4294967295"},
      {"2^3^2", "512"},
      {"3*2^4+1", "49"},
      {"1-5+10", "6"},
      {"0^0", "1"},
      {"1^10^100", "1"},
      {"0_10", "10"},
      {"2^64", "18446744073709551616"},
      {"18446744073709551616", "18446744073709551616"},
      {"10^100+7", "1" + std::string(99, '0') + "7"},
      {"10^10000-1", std::string(10000, '9')}};
  for (const auto& [text, digits] : cases) EXPECT_EQ(Natural::parse(text).to_string(), digits) << text;
}

TEST(Natural, RefusesWhatIsNoWholeNumber) {
  const std::vector<std::pair<std::string, std::string>> cases{{"", "not a number"},
                                                               {"ten", "not a number"},
                                                               {"1,000", "not a number"},
                                                               {"1__0", "not a number"},
                                                               {"1e", "not a number"},
                                                               {"2^", "not a number"},
                                                               {"0x10", "not a number"},
                                                               {"1.5", "not a whole number"},
                                                               {"1e-1", "not a whole number"},
                                                               {"1.2345e3", "not a whole number"},
                                                               {"-3", "negative"},
                                                               {"2-3", "negative"},
                                                               {"10^10000", "10,000 digits"},
                                                               {"9^9^9", "10,000 digits"},
                                                               {"1e99999999999999999999", "10,000 digits"},
                                                               {std::string(10001, '1'), "10,000 digits"}};
  for (const auto& item : cases) {
    EXPECT_TRUE(fails(Fault::input, item.second, [&] { Natural::parse(item.first); })) << item.first;
  }
}

TEST(Natural, CrossesSixtyFourBitsBothWays) {
  const Natural top = kNoLimit;
  EXPECT_EQ(top + 1, Natural::parse("2^64"));
  EXPECT_TRUE((top + 1 - 1).fits_uint64());
  EXPECT_EQ((top + 6) ^ (top + 1), 5);
  EXPECT_LT(top, top + 1);
  EXPECT_EQ(multiply(top, 2), Natural::parse("2^65-2"));
  EXPECT_EQ(divide(Natural::parse("10^30+5"), 1000).quotient, Natural::parse("10^27"));
  EXPECT_EQ(divide(Natural::parse("10^30+5"), 1000).remainder, 5);
  EXPECT_TRUE(fails(Fault::input, "64 bits", [&] { std::ignore = (top + 1).to_uint64(); }));
}

}  // namespace
}  // namespace sgtab::test
