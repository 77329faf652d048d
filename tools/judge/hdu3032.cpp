// Lasker's Nim: a move takes any number of tokens from a heap, or splits it in two. Alice moves first.

#include "judge/judge.hpp"

namespace sgtab::judge {

void hdu3032(const Judge& judge) {
  const Table table = judge.table(Rule::parse("laskers-nim"));
  for (std::uint64_t left = judge.input().number("a number of cases"); left > 0; --left) {
    std::vector<Natural> heaps = judge.read_heaps(judge.input().number("a number of heaps"));
    judge.write(first_player_wins(table, std::move(heaps)) ? "Alice\n" : "Bob\n");
  }
  judge.expect_end();
}

}  // namespace sgtab::judge
