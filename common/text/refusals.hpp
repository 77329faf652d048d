// Refusals that several layers make, so that each reads the same wherever it is met.
#pragma once

#include <cstdint>
#include <string_view>

#include "text/fail.hpp"
#include "text/words.hpp"

namespace sgtab {

[[noreturn]] inline void refuse_misere_cells() {
  refuse("misere play is only for heap games, not for two coordinates");
}

[[noreturn]] inline void refuse_values_as_outcomes(std::string_view file) {
  refuse("'{}' holds values, not outcomes", file);
}

/// `place` is "heap 5" or "the cell 3,5".
[[noreturn]] inline void refuse_values_of_other_game(std::string_view rule, std::string_view place,
                                                     std::uint64_t computed, std::uint64_t stored) {
  throw SettingError(
      Fault::input,
      fmt::format("the values stored as {} are of another game: this one gives {} the value {}, not {} (",
                  quote(rule), place, computed, stored),
      "force", " starts over)");
}

}  // namespace sgtab
