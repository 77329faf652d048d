// The manual page is made from what each command's --help says, so that no option is described twice.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace sgtab::cli {

/// What a command's --help says.
struct Usage {
  struct Parameter {
    std::string names;  ///< Empty for a positional word.
    std::string value;  ///< Empty for a flag.
    std::string help;
    bool required = false;
    bool repeats = false;
  };
  std::string name;
  std::string purpose;
  std::vector<Parameter> parameters;
  std::vector<std::string> examples;
};

/// The manual page, in troff.
std::string man_page(const Usage& program, std::span<const Usage> commands);

}  // namespace sgtab::cli
