// What the problems share, and the list of them by name. A new problem needs an entry here.
#include "judge/judge.hpp"

namespace sgtab::judge {

Judge::Judge(WordReader& input, Write write, Options options, const std::string& table_file)
    : input_(&input), write_(std::move(write)), options_(std::move(options)) {
  if (!table_file.empty()) file_.emplace(table_file, options_);
}

Table Judge::table(const Rule& rule) const { return file_ ? file_->table(rule) : Table(rule, options_); }

// Nothing is reserved: the count is only the input's claim.
std::vector<Natural> Judge::read_heaps(std::uint64_t count) const {
  std::vector<Natural> heaps;
  while (heaps.size() < count) heaps.emplace_back(input_->number("a heap"));
  return heaps;
}

Table Judge::read_game(std::uint64_t count) const {
  std::vector<std::uint64_t> moves;
  while (moves.size() < count) moves.push_back(input_->number("a move"));
  return input_->at_line([&] { return table(Rule::subtraction(moves)); });
}

void Judge::expect_end() const {
  if (const auto word = input_->next_word())
    input_->at_line([&] { refuse("{} comes after the last case", quote(*word)); });
}

bool first_player_wins(const Table& table, std::vector<Natural> heaps, bool misere) {
  const Component position{table, std::move(heaps)};
  return solve({&position, 1}, {.max_moves = 0, .misere = misere}).first_player_wins;
}

const std::map<std::string_view, Problem>& problems() {
  static const std::map<std::string_view, Problem> kProblems{
      {"cses1729", &cses1729}, {"cses2207", &cses2207}, {"hdu1536", &hdu1536}, {"hdu1848", &hdu1848},
      {"hdu1907", &hdu1907},   {"hdu2176", &hdu2176},   {"hdu3032", &hdu3032}};
  return kProblems;
}

}  // namespace sgtab::judge
