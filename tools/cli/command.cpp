#include "cli/command.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <map>

#include "cli/output.hpp"
#include "sgtab/error.hpp"

namespace sgtab::cli {
namespace {

void set_examples(CLI::App& app, const std::vector<std::string>& examples) {
  app.footer(fmt::format("Examples:\n  {}", fmt::join(examples, "\n  ")));
}

CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& value,
                        const std::string& help, const Command::Parse& parse) {
  const auto parse_named = [name, parse](const CLI::results_t& texts) {
    try {
      parse(texts.front());
    } catch (const Error& error) {
      throw Error(error.fault(), name.substr(name.rfind(',') + 1) + ": " + error.what());
    }
    return true;
  };
  return app.add_option(name, CLI::callback_t(parse_named), help)->type_name(value);
}

}  // namespace

struct Command::Program {
  CLI::App app;
  std::map<const CLI::App*, Action> actions;
};

Command Command::program(const std::string& name, const std::string& purpose,
                         const std::vector<std::string>& examples) {
  auto program = std::make_shared<Program>();
  program->app.name(name)->description(purpose)->require_subcommand(0, 1);
  set_examples(program->app, examples);
  return {program, &program->app};
}

Command Command::add(const std::string& name, const std::string& purpose,
                     const std::vector<std::string>& examples) {
  CLI::App* command = app_->add_subcommand(name, purpose);
  set_examples(*command, examples);
  return {program_, command};
}

void Command::flag(const std::string& name, const std::string& help, const std::function<void()>& set) {
  app_->add_flag_callback(name, set, help)->disable_flag_override();
}

void Command::option(const std::string& name, const std::string& value, const std::string& help,
                     const Parse& parse) {
  add_option(*app_, name, value, help, parse);
}

void Command::required_option(const std::string& name, const std::string& value, const std::string& help,
                              const Parse& parse) {
  add_option(*app_, name, value, help, parse)->required();
}

void Command::word(const std::string& name, const std::string& help, std::string& word) {
  required_option(name, "", help, [&word](const std::string& text) { word = text; });
}

void Command::words(const std::string& name, const std::string& help, std::vector<std::string>& words,
                    bool required) {
  const auto keep = [&words](const CLI::results_t& texts) {
    words = texts;
    return true;
  };
  app_->add_option(name, CLI::callback_t(keep), help)
      ->expected(1, -1)
      ->take_all()
      ->allow_extra_args()
      ->required(required);
}

void Command::action(Action action) { program_->actions[app_] = std::move(action); }

int Command::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::Success&) {
    print("{}", app_->help());
    return 0;
  } catch (const CLI::ParseError& error) {
    throw Error(Fault::input, fmt::format("{} (see --help)", error.what()));
  }
  const CLI::App* chosen = app_;
  while (!chosen->get_subcommands().empty()) chosen = chosen->get_subcommands().front();
  return program_->actions.at(chosen)();
}

}  // namespace sgtab::cli
