// The one list of the kinds of game.

#include <array>

#include "games/notation.hpp"

namespace sgtab {

extern const Notation kSubtractionNotation;
extern const Notation kAllButNotation;
extern const Notation kSinkNotation;
extern const Notation kCodeNotation;
extern const Notation kBareSetNotation;

std::span<const Notation* const> notations() {
  static constexpr std::array kNotations{
      &kSubtractionNotation, &kAllButNotation, &kSinkNotation, &kCodeNotation,
      &kBareSetNotation,  // Last, because it takes all that is left.
  };
  return kNotations;
}

}  // namespace sgtab
