// Text to rules: each notation is asked in turn.

#include <algorithm>

#include "base/fail.hpp"
#include "base/lines.hpp"
#include "games/moves/move_set_parser.hpp"
#include "games/notation.hpp"

namespace sgtab {

Rule Rule::parse(std::string_view text) {
  text = trim(text);
  if (text.empty()) fail(Fault::input, "the rule is empty: write '{{}}' for the game with no moves");
  if (text.size() > kLongestLine) fail(Fault::input, "the rule {} is longer than 128 MiB", quote(text));
  for (const Notation* notation : notations()) {
    if (std::optional<Rule> rule = notation->parse(text)) return std::move(*rule);
  }
  fail(Fault::input, "{} is not a rule", quote(text));
}

std::vector<Rule> Rule::read_list(std::istream& input, const std::string& name) {
  std::vector<Rule> rules;
  for_each_line(input, name, [&](std::string_view line) {
    // Spreadsheets pad short rows with separators.
    line = line.substr(0, line.find_last_not_of(kMoveSeparators) + 1);
    if (std::ranges::count(line, '"') == 2) line = without_quotes(line);
    if (!line.empty()) rules.push_back(parse(line));
  });
  if (rules.empty()) fail(Fault::input, "{} lists no rules", name);
  return rules;
}

}  // namespace sgtab
