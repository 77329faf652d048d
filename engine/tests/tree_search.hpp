// Who wins a small position, by trying every move.
#pragma once

#include <algorithm>
#include <map>

#include "support.hpp"

namespace sgtab::test {

/// Searches the whole game tree of a sum, and knows nothing of values.
class TreeSearch {
 public:
  using Position = std::vector<std::pair<std::size_t, Heap>>;  // Each heap, after its game's place.

  using ListOptions = std::function<std::vector<Numbers>(const Rule&, Heap)>;

  TreeSearch(std::vector<Rule> rules, ListOptions options)
      : rules_(std::move(rules)), options_(std::move(options)) {}

  std::vector<Numbers> winning_moves(const Position& position, std::size_t index) {
    const auto [game, heap] = position[index];
    std::vector<Numbers> moves;
    for (const Numbers& parts : options_(rules_[game], heap)) {
      Position after = position;
      after.erase(after.begin() + static_cast<std::ptrdiff_t>(index));
      for (const Heap part : parts) after.emplace_back(game, part);
      if (!wins(after)) moves.push_back(parts);
    }
    return moves;
  }

  bool wins(Position position) {
    std::ranges::sort(position);
    if (const auto found = known_.find(position); found != known_.end()) return found->second;
    bool has_move = false;
    for (std::size_t index = 0; index < position.size() && !has_move; ++index)
      has_move = !winning_moves(position, index).empty();
    return known_[position] = has_move;
  }

 private:
  std::vector<Rule> rules_;
  ListOptions options_;
  std::map<Position, bool> known_;
};

}  // namespace sgtab::test
