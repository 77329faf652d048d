// The three parts share one number, the first in its highest bits, so that versions compare as numbers do.
// Text is a version only if writing that version gives the text again.

#include "base/version.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace sgtab {

Version Version::current() {
  static const Version kCurrent = parse(SGTAB_VERSION).value();
  return kCurrent;
}

std::optional<Version> Version::parse(std::string_view text) {
  unsigned short first = 0;
  unsigned short second = 0;
  unsigned short third = 0;
  std::sscanf(std::string(text).c_str(), "%4hu.%4hu.%4hu", &first, &second, &third);
  const Version version{std::uint64_t{first} << 32 | std::uint64_t{second} << 16 | third};
  return version.text() == text ? std::optional(version) : std::nullopt;
}

std::string Version::text() const {
  return is_known() ? fmt::format("{}.{}.{}", number >> 32, number >> 16 & 0xFFFF, number & 0xFFFF) : "";
}

}  // namespace sgtab
