// A cell is passed over if its stored neighbours don't decide it: a move leaves the box, or several outcomes.

#include "grid/same_grid_game.hpp"

#include <set>

#include "text/cells.hpp"
#include "text/refusals.hpp"

namespace sgtab::grids {

void require_same_game(const GridGame& game, const TileSource& source, Kind kind,
                       const KeepAlive& keep_alive) {
  constexpr std::uint64_t kCompared = 32;
  if (!game.traits().is_known_by_name || !game.lists_cell_options()) return;
  const Tiling tiling = source.tiling();
  Tile tile = source.read_any(0);
  const auto stored = [&](Cell cell) {
    if (tiling.number_of(cell) != tiling.number_of(tile.box.first))
      tile = source.read_any(tiling.number_of(cell));
    return tile.at(cell);
  };
  WorkMeter meter(keep_alive);
  const Box whole = tiling.whole();
  for (std::uint64_t number = saturating_sub(whole.cells(), kCompared); number < whole.cells(); ++number) {
    const Cell cell{number / whole.columns(), number % whole.columns()};
    std::set<std::uint64_t> reached;
    bool is_decided = true;
    const auto reach = [&](std::span<const Cell> left) {
      meter.add(kCompared * left.size());
      const auto is_stored = [&](Cell part) { return is_within(part, tiling.last); };
      is_decided =
          is_decided && std::ranges::all_of(left, is_stored) && (kind == Kind::value || left.size() < 2);
      if (!is_decided) return;
      std::uint64_t value = 0;
      for (const Cell part : left) value ^= stored(part);
      reached.insert(value);
    };
    game.for_each_cell_option(cell, {reach, meter, true});
    std::uint64_t mex = 0;
    while (reached.contains(mex)) ++mex;
    if (kind == Kind::outcome) mex = std::min<std::uint64_t>(mex, kWinning);
    if (!is_decided || mex == stored(cell)) continue;
    refuse_values_of_other_game(game.text(), "the cell " + cell_text(cell), mex, stored(cell));
  }
}

}  // namespace sgtab::grids
