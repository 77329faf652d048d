// The options, the traits and the notation of take-and-break games.

#include "games/codes/code_game.hpp"

#include <array>

#include "games/notation.hpp"

namespace sgtab {
namespace {

SparseSpace::Parity split_parity_of(const Code& code) {
  std::array<bool, 2> splits_at{};
  // Two laps of a tail, because one of odd length meets both parities.
  for (Heap place = 0; place <= code.last_place() + code.tail.size(); ++place) {
    if (code.digit(place) >= Code::kTwoHeaps) splits_at[place % 2] = true;
  }
  if (splits_at[0] == splits_at[1]) return SparseSpace::Parity::none;
  return splits_at[0] ? SparseSpace::Parity::even : SparseSpace::Parity::odd;
}

// Outcomes are read off the values even where nothing splits, because a code's criterion is one of values.
Traits code_traits(const Code& code) {
  Traits traits;
  traits.most_heaps = code.most_heaps();
  traits.may_have_saltus = !code.is_octal();
  traits.split_parity = split_parity_of(code);
  traits.has_depth = code.is_octal();
  traits.has_profile = true;
  traits.is_nim = code.is_nim();
  traits.file_format = 1;
  return traits;
}

std::optional<Rule> parse_code(std::string_view text) {
  std::optional<Code> code = Code::parse(text);
  if (!code) return {};
  return Game::make<CodeGame>(std::move(*code));
}

std::vector<std::string> code_names() {
  const std::vector<std::string_view> names = Code::names();
  return {names.begin(), names.end()};
}

}  // namespace

CodeGame::CodeGame(Code code) : Game(code.text(), code_traits(code)), code_(std::move(code)) {}

void CodeGame::for_each_option(Heap heap, const OptionVisitor& visit) const {
  const Heap most_taken = code_.tail.empty() ? std::min(heap, code_.last_place()) : heap;
  for (Heap taken = 0; taken <= most_taken; ++taken) {
    const unsigned digit = code_.digit(taken);
    const Heap left = heap - taken;
    const unsigned unsplit = left == 0 ? Code::kNoHeap : Code::kOneHeap;
    if ((digit & unsplit) != 0) visit_rest(left, visit);
    if ((digit & Code::kTwoHeaps) != 0) {
      const Heap last = code_.last_smaller_part(left);
      for (Heap a = 1; a <= last; ++a) visit(std::array{a, left - a});
    }
    if ((digit & Code::kThreeHeaps) == 0) continue;
    for (Heap a = 1; 3 * a <= left; ++a) {
      for (Heap b = a; a + 2 * b <= left; ++b) visit(std::array{a, b, left - a - b});
    }
  }
}

Heap CodeGame::default_limit() const { return Heap{1} << (traits().most_heaps == 3 ? 14 : 20); }

// Less for codes whose cost grows with the square or the cube of the range.
Heap CodeGame::always_in_reach() const {
  if (!traits().may_split() || code_.is_octal()) return 1'000'000'000;
  return Heap{1} << (traits().most_heaps == 3 ? 16 : 22);
}

std::uint64_t CodeGame::cost_per_heap(Heap /*last*/) const {
  return traits().may_split() ? kHighestCost : kCostOfStoring + max_move();
}

extern const Notation kCodeNotation{&parse_code, &code_names};

}  // namespace sgtab
