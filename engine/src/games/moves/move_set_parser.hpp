// Reads sets of moves, such as `1,3..9,squares`, `{}` or `@moves.txt`.
#pragma once

#include <span>
#include <string_view>

#include "games/moves/move_set.hpp"

namespace sgtab {

/// What may stand between two moves.
constexpr std::string_view kMoveSeparators = ",; \t\r\n";

/// These throw Fault::input, and name the item at fault.
MoveSet parse_move_set(std::string_view text);
MoveSet move_set_of(std::span<const Heap> moves);
/// The set after `prefix`, which `rule` begins with. It must be finite.
MoveSet parse_finite_set_after(std::string_view prefix, std::string_view rule);

}  // namespace sgtab
