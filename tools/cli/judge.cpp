// `sgtab judge`: finds a problem of tools/judge by its name, and connects it to stdin and stdout.
#include "judge/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/output.hpp"
#include "cli/settings.hpp"

namespace sgtab::cli {
namespace {

std::string problem_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, problem] : judge::problems()) names.push_back(name);
  return fmt::format("{}", fmt::join(names, ", "));
}

struct RunJudge {
  Settings settings;
  std::string problem;
  std::string table_file;

  [[nodiscard]] int run() const {
    const auto found = judge::problems().find(lower_case(problem));
    if (found == judge::problems().end())
      refuse("{} is not a problem: there are {}", quote(problem), problem_names());
    WordReader input(std::cin, "stdin");
    judge::Judge judge(input, write, settings.options(), table_file);
    found->second(judge);
    return 0;
  }
};

}  // namespace

void add_judge(Command& program) {
  Command command = program.add(
      "judge", "Answer an online judge's input, from stdin, with its exact output",
      {"echo 3 3 6 9 0 | sgtab judge hdu2176", "echo 1 4 1 0 0 0 | sgtab judge hdu1848 --table fib.h5"});
  const auto state = std::make_shared<RunJudge>();
  command.word("PROBLEM", problem_names(), state->problem);
  command.option("--table", "FILE", "Answer from this file's tables, and compute nothing",
                 [=](const std::string& path) { state->table_file = path; });
  state->settings.add_limit(command);
  state->settings.add_kernel(command);
  state->settings.add_basics(command);
  command.action([=] { return state->run(); });
}

}  // namespace sgtab::cli
