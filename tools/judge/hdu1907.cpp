// Misere Nim: whoever takes the last token loses. John moves first.

#include "judge/judge.hpp"

namespace sgtab::judge {

void hdu1907(const Judge& judge) {
  const Table table = judge.table(Rule::parse("nim"));
  for (std::uint64_t left = judge.input().number("a number of cases"); left > 0; --left) {
    std::vector<Natural> heaps = judge.read_heaps(judge.input().number("a number of heaps"));
    judge.write(first_player_wins(table, std::move(heaps), /*misere=*/true) ? "John\n" : "Brother\n");
  }
  judge.expect_end();
}

}  // namespace sgtab::judge
