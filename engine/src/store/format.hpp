// The constants of docs/format.md.
#pragma once

#include <filesystem>

namespace sgtab {

constexpr unsigned kFormatVersion = 1;

inline std::filesystem::path default_checkpoint(const std::filesystem::path& output) {
  return output.string() + ".checkpoint";
}

}  // namespace sgtab
