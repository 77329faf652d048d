#include "judge/judge.hpp"

namespace sgtab::judge {

Judge::Judge(cli::WordReader& input, Write write, Options options, const std::string& table_file)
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

bool first_player_wins(const Table& table, std::vector<Natural> heaps) {
  const Component position{table, std::move(heaps)};
  return solve({&position, 1}, {.max_moves = 0}).first_player_wins;
}

const std::map<std::string_view, Problem>& problems() {
  static const std::map<std::string_view, Problem> kProblems{
      {"hdu1536", &hdu1536}, {"hdu1848", &hdu1848}, {"hdu2176", &hdu2176}};
  return kProblems;
}

}  // namespace sgtab::judge
