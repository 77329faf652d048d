// Nim, with every winning move: each is printed as the heap before and after. A case of no heaps ends the
// input.

#include <limits>

#include "judge/judge.hpp"

namespace sgtab::judge {

void hdu2176(const Judge& judge) {
  const Table nim = judge.table(Rule::parse("nim"));
  while (const std::uint64_t count = judge.input().next_number("a number of heaps").value_or(0)) {
    const Component position{nim, judge.read_heaps(count)};
    const Solution solution = solve({&position, 1}, {.max_moves = std::numeric_limits<std::size_t>::max()});
    judge.write(solution.first_player_wins ? "Yes\n" : "No\n");
    for (const Move& move : solution.moves) {
      judge.write(move.from.to_string() + ' ' + (move.to.empty() ? "0" : move.to[0].to_string()) + '\n');
    }
  }
}

}  // namespace sgtab::judge
