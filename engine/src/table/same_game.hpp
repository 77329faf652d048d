// Only a name ties stored values to a function, and the function may have been changed since. So before such
// values are used with it, the last few are worked out again. That finds most changes, but not all.
#pragma once

#include <set>

#include "games/game.hpp"
#include "text/refusals.hpp"

namespace sgtab {

/// Throws Fault::input if one of the last heaps before `end` has another value than its options give.
inline void require_same_game(const Game& game, Kind kind, ValueSource& values, Heap end,
                              const KeepAlive& keep_alive) {
  constexpr Heap kCompared = 32;
  const Traits& traits = game.traits();
  WorkMeter meter(keep_alive);
  for (Heap heap = saturating_sub(end, kCompared); heap < end; ++heap) {
    std::set<std::uint64_t> reached;
    bool needs_search = false;
    const auto reach = [&](std::span<const Heap> parts) {
      meter.add(kCompared * parts.size());
      needs_search = needs_search || (traits.is_misere && parts.size() > 1);
      std::uint64_t value = parts.empty() ? traits.terminal_value() : 0;
      for (const Heap part : parts) value ^= values.at(part);
      reached.insert(value);
    };
    game.for_each_option(heap, {reach, meter, true});
    std::uint64_t mex = reached.empty() ? traits.terminal_value() : 0;
    while (reached.contains(mex)) ++mex;
    if (kind == Kind::outcome) mex = std::min<std::uint64_t>(mex, 1);
    if (needs_search || mex == values.at(heap)) continue;
    refuse_values_of_other_game(game.text(), fmt::format("heap {}", heap), mex, values.at(heap));
  }
}

}  // namespace sgtab
