// The splits of Lasker's Nim, whose values rise, so that no period of them is like another. They are worked
// out from the bits of the heap instead of being searched for, so a heap may have any number of digits.
#pragma once

#include "play/move_finder.hpp"

namespace sgtab {

/// The first `most` splits of `total` in two whose values have this nim-sum.
std::vector<Parts> lasker_splits(const Natural& total, const Natural& value, std::size_t most);

}  // namespace sgtab
