// Three heaps; a move takes a Fibonacci number.

#include "judge/judge.hpp"

namespace sgtab::judge {

void hdu1848(const Judge& judge) {
  const Table fibonacci = judge.table(Rule::parse("fibonacci"));
  while (const std::optional<std::uint64_t> first = judge.input().next_number("a heap")) {
    std::vector<Natural> heaps = judge.read_heaps(2);
    heaps.emplace_back(*first);
    if (heaps == std::vector<Natural>(3)) return;
    judge.write(first_player_wins(fibonacci, std::move(heaps)) ? "Fibo\n" : "Nacci\n");
  }
}

}  // namespace sgtab::judge
