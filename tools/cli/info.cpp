#include "cli/report.hpp"

namespace sgtab::cli {
namespace {

struct Info {
  Settings settings;
  std::string path;

  [[nodiscard]] int run() const {
    print_file(path, inspect(path), settings.format());
    return 0;
  }
};

}  // namespace

void add_info(Command& program) {
  Command command = program.add("info", "Show what a file or an unfinished run holds",
                                {"sgtab info fib.h5", "sgtab info many.h5 --format csv"});
  const auto state = std::make_shared<Info>();
  command.word("FILE", "A file that sgtab wrote or is writing, or a checkpoint", state->path);
  state->settings.add_formats(command);
  state->settings.add_basics(command);
  command.action([=] { return state->run(); });
}

}  // namespace sgtab::cli
