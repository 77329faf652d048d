// A sum with both heaps and cells. The heaps are solved beside the cells' nim-sum, and the two lists of moves
// are then numbered and cut as one.

#include "base/fail.hpp"
#include "play/cell_moves.hpp"
#include "play/move_finder.hpp"
#include "text/refusals.hpp"

namespace sgtab {
namespace {

struct PlacedCell {
  const Grid* grid;
  Cell cell;
  std::uint64_t value;
  std::size_t index;
};

struct SortedSum {
  explicit SortedSum(std::span<const AnyComponent> position) {
    for (const AnyComponent& any : position) {
      if (const auto* component = std::get_if<Component>(&any)) {
        heaps.push_back(*component);
        for (std::size_t i = 0; i < component->heaps.size(); ++i) heap_indices.push_back(size());
        continue;
      }
      const auto& [grid, own_cells] = std::get<GridComponent>(any);
      require_values_of_moves(grid);
      for (const Cell cell : own_cells) cells.push_back({&grid, cell, 0, size()});
    }
  }

  [[nodiscard]] std::size_t size() const { return heap_indices.size() + cells.size(); }

  std::vector<Component> heaps;
  std::vector<std::size_t> heap_indices;
  std::vector<PlacedCell> cells;
};

void refuse_outcomes(std::span<const AnyComponent> position) {
  for (const AnyComponent& any : position) {
    const auto* heaps = std::get_if<Component>(&any);
    const auto* cells = std::get_if<GridComponent>(&any);
    if ((heaps != nullptr ? heaps->table.kind() : cells->grid.kind()) == Kind::value) continue;
    const Rule& rule = heaps != nullptr ? heaps->table.rule() : cells->grid.rule();
    fail(Fault::input, "outcomes don't add: a sum needs the values of {}", quote(rule.text()));
  }
}

// Returns their nim-sum.
std::uint64_t look_up_cells(std::span<const AnyComponent> position, std::span<PlacedCell> cells) {
  std::uint64_t nim_sum = 0;
  for (const AnyComponent& any : position) {
    const auto* component = std::get_if<GridComponent>(&any);
    if (component == nullptr) continue;
    for (const std::uint64_t value : component->grid.values(component->cells)) {
      cells.front().value = value;
      cells = cells.subspan(1);
      nim_sum ^= value;
    }
  }
  return nim_sum;
}

// Up to one more than `most`.
std::vector<CellMove> winning_cell_moves(std::span<const PlacedCell> cells, const Natural& nim_sum,
                                         std::size_t most) {
  std::vector<CellMove> moves;
  if (!nim_sum.fits_uint64()) return moves;
  for (const auto& [grid, cell, value, index] : cells) {
    if (moves.size() > most) break;
    for (CellOption& option :
         find_cell_moves(*grid, cell, value ^ nim_sum.to_uint64(), most - moves.size() + 1))
      moves.push_back({index, cell, std::move(option.to)});
  }
  return moves;
}

void keep_first_moves(Solution& solution, std::size_t most) {
  while (solution.moves.size() + solution.cell_moves.size() > most) {
    solution.truncated = true;
    const bool heap_is_last =
        solution.cell_moves.empty() ||
        (!solution.moves.empty() && solution.moves.back().index > solution.cell_moves.back().index);
    heap_is_last ? solution.moves.pop_back() : solution.cell_moves.pop_back();
  }
}

}  // namespace

Solution solve_sum(std::span<const AnyComponent> position, const SolveOptions& options) {
  SortedSum sum(position);
  if (sum.cells.empty()) return solve(sum.heaps, options);
  if (options.misere) refuse_misere_cells();
  if (sum.size() > 1) refuse_outcomes(position);
  Solution solution = solve_beside(sum.heaps, look_up_cells(position, sum.cells), options);

  std::vector<Natural> values(sum.size());
  for (std::size_t i = 0; i < sum.heap_indices.size(); ++i) values[sum.heap_indices[i]] = solution.values[i];
  for (const PlacedCell& cell : sum.cells) values[cell.index] = cell.value;
  solution.values = std::move(values);
  for (Move& move : solution.moves) move.index = sum.heap_indices[move.index];
  if (!solution.first_player_wins || options.max_moves == 0) return solution;

  const std::size_t listed = std::min(options.max_moves, kMostCellMoves + sum.size());
  solution.cell_moves = winning_cell_moves(sum.cells, solution.nim_sum, listed);
  keep_first_moves(solution, listed);
  require_whole_list(solution, listed, options.max_moves);
  return solution;
}

}  // namespace sgtab
