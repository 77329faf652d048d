// Which release of sgtab computed something.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sgtab {

/// The newest of docs/format.md. Every earlier version must stay readable.
constexpr unsigned kFormatVersion = 2;

/// Releases before 0.1.2 left no mark. Their version is the unknown one, which counts as the oldest.
struct Version {
  std::uint64_t number = 0;  ///< 16 bits for each of the three parts.

  static Version current();
  /// Reads what text() wrote.
  static std::optional<Version> parse(std::string_view text);

  [[nodiscard]] bool is_known() const { return number != 0; }
  /// "0.1.2", or empty if it is unknown.
  [[nodiscard]] std::string text() const;

  friend auto operator<=>(const Version&, const Version&) = default;
};

}  // namespace sgtab
