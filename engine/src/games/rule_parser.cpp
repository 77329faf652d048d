#include <algorithm>
#include <fstream>

#include "base/fail.hpp"
#include "base/lines.hpp"
#include "games/game.hpp"
#include "text/nearest_name.hpp"

namespace sgtab {
namespace {

constexpr std::string_view kSeparators = ",; \t\r\n";

constexpr std::size_t kMostItems = 10'000'000;

Heap checked_move(const Natural& move, std::string_view text) {
  if (move == 0) fail(Fault::input, "{} is a move of 0, and a move must take something", quote(text));
  if (move > kMaxMove) fail(Fault::input, "the move {} passes 2^63-1", quote(text));
  return move.to_uint64();
}

Heap parse_move(std::string_view text) {
  if (text.size() > 1 && text.front() == '0' &&
      text.find_first_not_of("0123456789") == std::string_view::npos) {
    fail(Fault::input, "the move {} starts with 0: write numbers without thousands separators", quote(text));
  }
  return checked_move(Natural::parse(text), text);
}

std::string_view without_braces(std::string_view text) {
  return text.starts_with('{') && text.ends_with('}') ? text.substr(1, text.size() - 2) : text;
}

[[noreturn]] void refuse_name(std::string_view item) {
  std::vector<std::string> names = NamedSet::names();
  for (const std::string_view name : Code::names()) names.emplace_back(name);
  names.emplace_back("nim");
  const std::size_t colon = item.find(':');
  if (colon != std::string_view::npos) names = {"sub:", "allbut:"};
  const std::string word(item.substr(0, colon == std::string_view::npos ? colon : colon + 1));
  const std::optional<std::string> nearest = nearest_name(word, names);
  if (nearest == lower_case(word))
    fail(Fault::input, "{} names a whole game, and can't be one of the moves", quote(item));
  fail(Fault::input, "{} is not a move, a set of moves or a game{}", quote(item),
       nearest ? fmt::format(": did you mean '{}'?", *nearest) : "");
}

class MoveSetParser {
 public:
  MoveSet parse(std::string_view text) && {
    if (text.empty()) fail(Fault::input, "the rule lists no moves: write '{{}}' for the game with none");
    if (text.starts_with('@') && text.find(',') == std::string_view::npos) {
      add_file(std::string(text.substr(1)));  // Whole, so that the path may hold spaces.
    } else {
      add_items(without_braces(text), true);
    }
    if (items_ == 0 && !text.starts_with('{')) fail(Fault::input, "{} lists no moves", quote(text));
    return {std::move(ranges_), std::move(named_)};
  }

 private:
  void add_items(std::string_view text, bool allow_files) {
    for (auto item = take_item(text, kSeparators); !item.empty(); item = take_item(text, kSeparators)) {
      if (allow_files && item.starts_with('@')) {
        add_file(std::string(item.substr(1)));
      } else {
        add_item(without_quotes(item));
      }
    }
  }

  void add_file(const std::string& path) {
    std::ifstream file(path);
    if (!file) fail_with_errno("open", path);
    const std::size_t before = items_;
    for_each_line(file, path, [&](std::string_view line) { add_items(without_braces(line), false); });
    if (items_ == before) fail(Fault::input, "'{}' lists no moves", path);
  }

  void add_item(std::string_view item) {
    if (++items_ > kMostItems) fail(Fault::input, "a set lists at most 10,000,000 moves and ranges");
    if (std::isalpha(static_cast<unsigned char>(item.front())) != 0) {
      const std::optional<NamedSet> set = NamedSet::parse(lower_case(item));
      if (!set) refuse_name(item);
      named_.push_back(*set);
      return;
    }
    const std::size_t dots = item.find("..");
    if (dots == std::string_view::npos) {
      const Heap move = parse_move(item);
      ranges_.push_back({move, move});
      return;
    }
    if (dots == 0 || dots + 2 == item.size()) fail(Fault::input, "the range {} lacks an end", quote(item));
    const Range range{parse_move(item.substr(0, dots)), parse_move(item.substr(dots + 2))};
    if (range.first > range.last) fail(Fault::input, "the range {} runs backwards", quote(item));
    ranges_.push_back(range);
  }

  std::vector<Range> ranges_;
  std::vector<NamedSet> named_;
  std::size_t items_ = 0;
};

bool is_lone_number(std::string_view text) {
  return text.find_first_not_of("0123456789_eE^*+-") == std::string_view::npos &&
         std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

}  // namespace

Rule Rule::parse(std::string_view text) {
  text = trim(text);
  if (text.empty()) fail(Fault::input, "the rule is empty: write '{{}}' for the game with no moves");
  if (text.size() > kLongestLine) fail(Fault::input, "the rule {} is longer than 128 MiB", quote(text));
  const std::string head = lower_case(text.substr(0, 20));
  const auto moves_after = [&](std::string_view prefix) {
    return MoveSetParser().parse(trim(text.substr(prefix.size())));
  };
  if (head == "nim") return Game::nim();
  if (head.starts_with("sub:")) return Game::subtraction(moves_after("sub:"));
  if (head.starts_with("allbut:")) {
    const MoveSet forbidden = moves_after("allbut:");
    if (!forbidden.is_finite()) fail(Fault::input, "{}: allbut takes a finite set", quote(text));
    return Game::all_but(forbidden);
  }
  if (std::optional<Code> code = Code::parse(text)) return Game::take_and_break(std::move(*code));
  if (is_lone_number(text)) {
    fail(Fault::input, "{} is a lone number: write 'sub:' before a single move, or quote the braces of a set",
         quote(text));
  }
  return Game::subtraction(moves_after(""));
}

Rule Rule::subtraction(std::span<const std::uint64_t> moves) {
  if (moves.size() > kMostItems) fail(Fault::input, "a set lists at most 10,000,000 moves");
  std::vector<Range> ranges;
  ranges.reserve(moves.size());
  for (const Heap move : moves) ranges.push_back({checked_move(move, std::to_string(move)), move});
  return Game::subtraction(MoveSet(std::move(ranges), {}));
}

std::vector<Rule> Rule::read_list(std::istream& input, const std::string& name) {
  std::vector<Rule> rules;
  for_each_line(input, name, [&](std::string_view line) {
    // Spreadsheets pad short rows with separators.
    line = line.substr(0, line.find_last_not_of(kSeparators) + 1);
    if (std::ranges::count(line, '"') == 2) line = without_quotes(line);
    if (!line.empty()) rules.push_back(parse(line));
  });
  if (rules.empty()) fail(Fault::input, "{} lists no rules", name);
  return rules;
}

}  // namespace sgtab
