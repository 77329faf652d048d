// The criteria of docs/algorithms.md, written a second time.
//
// Each says how many heaps must follow a period for it to hold for ever:
//
//     laps * (max(preperiod, least_preperiod) + period) + extra_heaps
#pragma once

#include <optional>

#include "games/game.hpp"

namespace sgtab::verifying {

struct Proof {
  unsigned laps = 1;
  Heap least_preperiod = 0;
  Heap extra_heaps = 0;
  bool allows_saltus = false;
  std::optional<Period> stated{};  ///< If a theorem states the period, no other can be proved.

  /// Nothing if it doesn't cover this period.
  [[nodiscard]] std::optional<Heap> heaps_for(const Period& period) const;
};

/// Nothing if the game has no criterion.
std::optional<Proof> proof_of(const Game& game);

/// Each gives nothing for a game that isn't its own.
std::optional<Proof> all_but_proof(const Game& game);
std::optional<Proof> code_proof(const Game& game);

}  // namespace sgtab::verifying
