// `sgtab generate`: gathers rules from the words and from a file, has the library write their tables, and
// describes the file. Under MPI every rank runs this, and only rank 0 prints.
#include "cli/file_report.hpp"
#include "cli/output.hpp"
#include "cli/quantities.hpp"
#include "cli/sharing.hpp"
#include "cli/sources.hpp"

namespace sgtab::cli {
namespace {

struct Generate {
  Settings settings;
  Sharing sharing;
  std::vector<std::string> words;
  std::string rules_file;
  Heap last = 0;
  std::string output;
  GenerateOptions how;

  [[nodiscard]] int run() const {
    if (words.empty() && rules_file.empty()) refuse("generate needs a rule, or --rules FILE");
    std::vector<Rule> rules;
    std::ranges::transform(words, std::back_inserter(rules), &Rule::parse);
    if (!rules_file.empty())
      std::ranges::move(read_rules(rules_file, sharing.uses_mpi()), std::back_inserter(rules));
    const Options options = settings.options(true);
    sharing.run(settings.is_quiet(), [&](Cluster* cluster) {
      const FileInfo info = generate(rules, last, output, {how.force, how.compact, sharing.shard(), cluster},
                                     is_leader(cluster) ? options : without_progress(options));
      if (is_leader(cluster)) print_file(output, info, settings.format());
    });
    return 0;
  }
};

}  // namespace

void add_generate(Command& program) {
  Command command = program.add("generate", "Write tables to an HDF5 file, or extend those in it",
                                {"sgtab generate fibonacci --to 1e9 -o fib.h5",
                                 "sgtab generate 1,3,4 2,5,7 --to 1e18 --compact -o two.h5",
                                 "sgtab generate --rules sets.txt --to 1e5 -o many.h5"});
  const auto state = std::make_shared<Generate>();
  command.words("RULE", "Games, such as 1,3,4 or squares", state->words, false);
  command.option("--rules", "FILE", "One rule a line; - for stdin",
                 [=](const std::string& path) { state->rules_file = path; });
  command.required_option("--to", "LAST", "The last heap",
                          [=](const std::string& text) { state->last = parse_count(text); });
  command.required_option("-o,--output", "FILE", "The file to write",
                          [=](const std::string& path) { state->output = path; });
  command.flag("--force", "Replace the file, whatever it holds", [=] { state->how.force = true; });
  command.flag("--compact", "Store only the preperiod and one period, where that is proved",
               [=] { state->how.compact = true; });
  state->settings.add_outcome(command);
  state->settings.add_json(command);
  state->sharing.add_options(command);
  state->settings.add_checkpoint(command);
  state->settings.add_kernel(command);
  state->settings.add_basics(command);
  command.action([=] { return state->run(); });
}

}  // namespace sgtab::cli
