// A move finder lists the moves from a heap that leave a given value.
//
// The general one tries each option. One that knows its game opts in, in the list in move_finder.cpp, and can
// search a heap of any size.
#pragma once

#include <memory>
#include <vector>

#include "sgtab/play.hpp"

namespace sgtab {

/// The heaps that a move leaves, smallest first.
using Parts = std::vector<Natural>;

class MoveFinder {
 public:
  virtual ~MoveFinder() = default;

  /// The first `most` such moves, each once, in the order of the heaps left.
  [[nodiscard]] virtual std::vector<Parts> find(const Natural& heap, const Natural& value,
                                                std::size_t most) const = 0;
};

/// For the heaps of this component, which must outlive it.
std::unique_ptr<MoveFinder> move_finder_for(const Component& component);

/// Each gives null for a game that isn't its own.
std::unique_ptr<MoveFinder> take_away_finder(const Component& component);
std::unique_ptr<MoveFinder> code_finder(const Component& component);

}  // namespace sgtab
