// Grundy's game, on one heap: a move splits a heap into two unequal ones. The first player loses where the
// value is 0.

#include "judge/judge.hpp"

namespace sgtab::judge {

void cses2207(const Judge& judge) {
  const std::vector<Natural> heaps = judge.read_heaps(judge.input().number("a number of cases"));
  judge.expect_end();
  for (const Natural& value : judge.table(Rule::parse("grundy")).values(heaps))
    judge.write(value == 0 ? "second\n" : "first\n");
}

}  // namespace sgtab::judge
