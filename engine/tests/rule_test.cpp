// The text of rules: a canonical form parses back, a refusal names the item, and named sets have their
// members.
#include <fstream>
#include <sstream>

#include "support.hpp"

namespace sgtab::test {
namespace {

TEST(Rule, HasOneCanonicalFormThatParsesBack) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"4,1,3,3", "sub:1,3,4"},
      {"{1, 3, 4}", "sub:1,3,4"},
      {" 1 3\t4 ", "sub:1,3,4"},
      {"SUB:5", "sub:5"},
      {"{5}", "sub:5"},
      {"{}", "sub:{}"},
      {"1..5,9", "sub:1,2,3,4,5,9"},
      {"1..9", "sub:1,2,3,4,5,6,7,8,9"},
      {"10,1..9", "sub:1..10"},
      {"sub:3..1e9", "sub:3..1000000000"},
      {"5..20,10..30,32", "sub:5..30,32"},
      {"sub:2.5e1", "sub:25"},
      {"Fibonacci", "sub:fibonacci"},
      {"squares,primes,1,squares", "sub:1,primes,squares"},
      {"powers-of-2", "sub:powers-of-2"},
      {"NIM", "nim"},
      {"allbut:7,2,3", "allbut:2,3,7"},
      {"allbut:{}", "allbut:{}"}};
  for (const auto& [typed, canonical] : cases) {
    EXPECT_EQ(Rule::parse(typed).text(), canonical) << typed;
    EXPECT_EQ(Rule::parse(canonical).text(), canonical);
  }
}

TEST(Rule, RefusalNamesTheItem) {
  const std::vector<std::pair<std::string, std::string>> cases{{"", "empty"},
                                                               {"5", "lone number"},
                                                               {"1,0,3", "'0' is a move of 0"},
                                                               {"0..4", "move of 0"},
                                                               {"1,-2", "'-2'"},
                                                               {"9..3", "'9..3' runs backwards"},
                                                               {"3..", "'3..' lacks an end"},
                                                               {"1,sqares", "'sqares'"},
                                                               {"sub:", "no moves"},
                                                               {",", "no moves"},
                                                               {"sub:1.5", "'1.5'"},
                                                               {"1,2^63", "'2^63'"},
                                                               {"{1,2", "'{1'"},
                                                               {"1,024", "thousands"},
                                                               {"allbut:primes", "finite"},
                                                               {"powers-of-1", "base"},
                                                               {"1,nim", "'nim'"}};
  for (const auto& item : cases) {
    EXPECT_TRUE(fails(Fault::input, item.second, [&] { Rule::parse(item.first); })) << item.first;
  }
}

TEST(Rule, ReadsMovesFromAFile) {
  const ScratchFolder folder;
  const std::string path = folder / "My moves.txt";
  std::ofstream(path) << "\xEF\xBB\xBF# comment, 99\r\n4;1,\t3 # 77\r\n\r\n20..40";
  EXPECT_EQ(Rule::parse("@" + path).text(), "sub:1,3,4,20..40");
  std::ofstream(path) << "1\n2\nthree\n";
  EXPECT_TRUE(fails(Fault::input, "line 3: 'three'", [&] { Rule::parse("@" + path); }));
  std::ofstream(path) << "\"1\",\"3\"\n";
  EXPECT_EQ(Rule::parse("@" + path).text(), "sub:1,3");
  std::ofstream(path) << "1,#N/A,3\n";
  EXPECT_TRUE(fails(Fault::input, "line 1: '#N/A'", [&] { Rule::parse("@" + path); }));
  std::ofstream(path) << "# nothing\n";
  EXPECT_TRUE(fails(Fault::input, "no moves", [&] { Rule::parse("@" + path); }));
  EXPECT_TRUE(fails(Fault::file, "No such file", [&] { Rule::parse("@" + path + "x"); }));
}

TEST(Rule, ReadsAListWithLineNumbers) {
  std::istringstream good("1,3,4\r\n\n# none\n\"2,5\",,\nnim");
  const std::vector<Rule> rules = Rule::read_list(good, "list");
  EXPECT_EQ(rules, (std::vector{Rule::parse("1,3,4"), Rule::parse("2,5"), Rule::parse("nim")}));
  std::istringstream bad("1,2\n\n1,0\n");
  EXPECT_TRUE(fails(Fault::input, "list, line 3", [&] { Rule::read_list(bad, "list"); }));
}

TEST(Rule, NamedSetsHaveTheirMembers) {
  const std::vector<std::pair<std::string, Numbers>> cases{{"fibonacci", {1, 2, 3, 5, 8, 13, 21}},
                                                           {"squares", {1, 4, 9, 16, 25}},
                                                           {"cubes", {1, 8, 27}},
                                                           {"triangular", {1, 3, 6, 10, 15, 21}},
                                                           {"primes", {2, 3, 5, 7, 11, 13, 17, 19, 23}},
                                                           {"factorials", {1, 2, 6, 24}},
                                                           {"powers-of-3", {1, 3, 9, 27}}};
  for (const auto& [name, members] : cases) {
    const Rule rule = Rule::parse(name);
    const MoveSet& moves = moves_of(Game::of(rule));
    EXPECT_EQ(moves.list(27), members) << name;
    for (const Heap last : {0, 1, 2, 113, 1000, 100000})
      EXPECT_GE(moves.count_bound(last), moves.list(last).size()) << name;
  }
  EXPECT_EQ(moves_of(Game::of(Rule::parse("factorials"))).list(kNoLimit).size(), 20);
}

}  // namespace
}  // namespace sgtab::test
