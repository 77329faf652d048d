#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/progress.hpp"

namespace sgtab::cli {
namespace {

[[noreturn]] void fail_to_write() {
  throw Error(Fault::file, "can't write the output: " + std::generic_category().message(errno));
}

}  // namespace

void write(std::string_view text) {
  clear_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush_output() {
  clear_progress();
  if (std::fflush(stdout) != 0) fail_to_write();
}

void notify(std::string_view message) {
  clear_progress();
  std::string line = fmt::format("sgtab: {}", message);
  std::ranges::replace(line, '\n', ' ');
  std::ignore = std::fputs((line + '\n').c_str(), stderr);
}

std::string cite(std::string_view word) {
  constexpr std::size_t kLongest = 60;
  const std::string escaped = fmt::format("{:?}", word.substr(0, kLongest));
  return fmt::format("'{}{}'", escaped.substr(1, escaped.size() - 2), word.size() > kLongest ? "..." : "");
}

}  // namespace sgtab::cli
