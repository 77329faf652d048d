// Where every use of the library begins: text such as `sub:1,3,4` or `0.77` becomes a Rule, which a Table or
// a survey then takes.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sgtab {

/// A heap game. Immutable, cheap to copy and safe to share among threads.
class Rule {
 public:
  /// Reads the notation of docs/commands.md, in O(length log length). Throws Fault::input for text that
  /// names no game, and Fault::file if an `@file` can't be read.
  static Rule parse(std::string_view text);

  /// The subtraction game with these moves, in any order and maybe repeated. Each is in 1..2^63-1
  /// (else Fault::input). O(k log k) for k moves.
  static Rule subtraction(std::span<const std::uint64_t> moves);

  /// Reads one rule a line, skipping blank lines and `#` comments. Errors cite `name` and the line.
  /// Costs one parse() for each line.
  static std::vector<Rule> read_list(std::istream& input, const std::string& name);

  /// The canonical form, which parses back to the same game. O(1).
  [[nodiscard]] const std::string& text() const;

  /// Compares the canonical forms, in O(length).
  friend bool operator==(const Rule& a, const Rule& b) { return a.text() == b.text(); }

 private:
  friend class Game;
  explicit Rule(std::shared_ptr<const class Game> game) : game_(std::move(game)) {}
  std::shared_ptr<const class Game> game_;
};

}  // namespace sgtab
