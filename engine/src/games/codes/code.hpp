// A take-and-break game, as a row of digits. Bit j of the digit at place k allows taking k tokens and leaving
// j heaps. Place 0 is before the point.
//
// In 0.137 a move takes 1 token if that is the whole heap (1), or 2 and leaves at most one heap (1 + 2), or 3
// and leaves at most two (1 + 2 + 4).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sgtab/natural.hpp"

namespace sgtab {

struct Code {
  static constexpr std::size_t kMostDigits = 1000;
  static constexpr unsigned kNoHeap = 1;
  static constexpr unsigned kOneHeap = 2;
  static constexpr unsigned kTwoHeaps = 4;
  static constexpr unsigned kThreeHeaps = 8;

  /// Grundy's game and Couples are 4.0 with some splits left out.
  enum class Splits { all, unequal, not_of_two };

  std::vector<std::uint8_t> digits{0};  ///< From the one before the point.
  std::vector<std::uint8_t> tail;       ///< Repeats for ever after them.
  Splits splits = Splits::all;

  /// A code or a game's name. Nothing if the text is neither a name nor has a single dot.
  /// The result has the fewest digits and the shortest tail that give the game.
  static std::optional<Code> parse(std::string_view text);
  static std::vector<std::string_view> names();

  [[nodiscard]] std::string text() const;

  [[nodiscard]] unsigned digit(Heap taken) const {
    if (taken < digits.size()) return digits[taken];
    return tail.empty() ? 0 : tail[(taken - digits.size()) % tail.size()];
  }
  /// Of the last digit that is written.
  [[nodiscard]] Heap last_place() const { return digits.size() + tail.size() - 1; }
  /// The places, before the tail, of the digits that have this bit.
  [[nodiscard]] std::vector<Heap> places_with(unsigned bit) const;
  /// The most heaps that a move leaves, and at least 1.
  [[nodiscard]] unsigned most_heaps() const;
  /// No tail, and no move that leaves three heaps.
  [[nodiscard]] bool is_octal() const { return tail.empty() && most_heaps() <= 2; }
  [[nodiscard]] bool is_nim() const { return digits == Digits{0} && tail == Digits{3}; }
  [[nodiscard]] bool is_laskers_nim() const { return digits == Digits{4} && tail == Digits{3}; }

  /// `total` tokens split into a and total - a, for each a from 1 to this.
  [[nodiscard]] Heap last_smaller_part(Heap total) const {
    if (splits == Splits::not_of_two && total == 2) return 0;
    return splits == Splits::unequal && total > 0 ? (total - 1) / 2 : total / 2;
  }

 private:
  using Digits = std::vector<std::uint8_t>;
};

}  // namespace sgtab
