// A user's text, as both the engine and the command line meet it.
#pragma once

#include <fmt/format.h>

#include <locale>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace sgtab {

/// Room for 10,000 digits and an underscore after each.
constexpr std::size_t kLongestNumber = 30'000;

/// For a one-line message: quoted, escaped, and cut if it is long.
inline std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  const std::string escaped = fmt::format("{:?}", text.substr(0, kLongest));
  return fmt::format("'{}{}'", escaped.substr(1, escaped.size() - 2), text.size() > kLongest ? "..." : "");
}

/// ASCII alone, whatever the locale.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::use_facet<std::ctype<char>>(std::locale::classic()).tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

/// The two sides of the separator, if it is there.
inline std::optional<std::pair<std::string_view, std::string_view>> split_at(std::string_view text,
                                                                             std::string_view separator) {
  const std::size_t place = text.find(separator);
  if (place == std::string_view::npos) return {};
  return std::pair(text.substr(0, place), text.substr(place + separator.size()));
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

/// As spreadsheets write a cell.
inline std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace sgtab
