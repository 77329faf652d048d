// Who wins a position, and how. The player to move loses exactly when the XOR of the heaps' values, their
// nim-sum, is 0; so a winning move is one that makes it 0.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sgtab/natural.hpp"
#include "sgtab/table.hpp"

namespace sgtab {

/// Some heaps of one game: a term in a sum of games.
struct Component {
  Table table;
  std::vector<Natural> heaps;
};

struct Move {
  std::size_t index = 0;  ///< Counts from 0 over the heaps of all components.
  Natural from;
  std::vector<Natural> to;  ///< The heaps left, smallest first; empty if nothing is.
};

struct Solution {
  Natural nim_sum;  ///< From a table of outcomes: the outcome.
  bool first_player_wins = false;
  std::vector<Move> moves;  ///< Winning moves, by index and then by the heaps left.
  bool truncated = false;   ///< There are more winning moves than those listed.
};

struct SolveOptions {
  std::size_t max_moves = 1000;
  /// The player who makes the last move loses. Only for Nim: any other game throws Fault::input.
  bool misere = false;
};

/// Solves a sum of games in normal play. Outcomes don't add, so a table of outcomes must be the only
/// component, have one heap and be of a game that splits none (else Fault::input).
/// A lost position costs one lookup for each heap; a won
/// one also searches the heaps' options, until it has more than `max_moves` moves.
Solution solve(std::span<const Component> position, const SolveOptions& options = {});

}  // namespace sgtab
