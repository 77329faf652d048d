// A SOURCE is a word that names a table: a rule, a file, or FILE::RULE. The command line and Python share it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sgtab/table.hpp"

namespace sgtab {

/// It has a file, a rule or both.
struct Source {
  std::optional<std::filesystem::path> file;
  std::optional<Rule> rule;

  /// A word that parses as a rule is a rule.
  static Source parse(const std::string& word);
  /// Where only a file makes sense: FILE or FILE::RULE.
  static Source parse_file(const std::string& word);

  /// The file may be one that sgtab wrote, or someone's own values.
  [[nodiscard]] Table open(const Options& options) const;
};

}  // namespace sgtab
