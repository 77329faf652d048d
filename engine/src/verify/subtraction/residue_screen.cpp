// For dense sets such as the primes. A heap has an option of some value if a move and an earlier heap of that
// value add up to it. Their residues must add up too, so each pair of residue classes is searched apart, by
// the shorter of its two lists. That is exact for any modulus, and quick where one list is nearly empty.
//
// A *probe* takes one entry of that list, and looks up the rest of the heap. With the primes, the heaps below
// 49 with the value 0 are 0, 1, 9, 10, 25, 34 and 35. Modulo 2, 49 is an even move and an odd heap, or the
// reverse. The only even move leaves 47, which isn't among them. The even heaps 0, 10 and 34 need the moves
// 49, 39 and 15, none of them prime. So 4 probes show that G(49) = 0, where there are 15 moves.

#include <algorithm>
#include <array>

#include "verify/screen.hpp"

namespace sgtab::verifying {
namespace {

constexpr std::size_t kFewestResidueMoves = 256;
constexpr std::uint64_t kMostResidueValues = 64;
constexpr Heap kCommonModulus = 420;       // Its divisors are tried,
constexpr Heap kLargestTriedModulus = 60;  // up to this.
constexpr double kStepsPerProbe = 4;

/// How many moves, and how many heaps of each value, lie in each residue class.
struct Census {
  explicit Census(const Screened& table)
      : modulus(kCommonModulus), moves(modulus), heaps((table.largest + 1) * modulus) {
    for (const Heap move : table.moves) ++moves[move % kCommonModulus];
    table.cells.visit([&](auto cells) {
      for (Heap heap = 0; heap < cells.size(); ++heap)
        ++heaps[cells[heap] * kCommonModulus + heap % kCommonModulus];
    });
  }
  Census(const Census& finer, Heap divisor)
      : modulus(divisor), moves(divisor), heaps(finer.values() * divisor) {
    for (Heap residue = 0; residue < finer.modulus; ++residue) {
      moves[residue % modulus] += finer.moves[residue];
      for (std::size_t value = 0; value < values(); ++value)
        heaps[value * modulus + residue % modulus] += finer.heaps[value * finer.modulus + residue];
    }
  }

  [[nodiscard]] std::size_t values() const { return heaps.size() / modulus; }

  /// A class of moves and a class of heaps, by their places in the counts.
  struct Pair {
    std::size_t moves;
    std::size_t heaps;
    bool by_heaps;  ///< The heaps are listed and the moves looked up. Else the reverse.
  };
  /// The classes that can give a heap of this residue an option of this value, the likeliest first.
  [[nodiscard]] std::vector<Pair> pairs(std::size_t value, Heap residue) const {
    std::vector<Pair> found;
    for (Heap move = 0; move < modulus; ++move) {
      const std::size_t other = value * modulus + (residue + modulus - move) % modulus;
      // A list of heaps takes memory, so it must be well the shorter.
      if (moves[move] != 0 && heaps[other] != 0)
        found.push_back({move, other, 4 * heaps[other] < moves[move]});
    }
    std::ranges::stable_sort(found, std::greater(), [&](const Pair& pair) { return looked_up(pair); });
    return found;
  }
  [[nodiscard]] Heap listed(const Pair& pair) const {
    return pair.by_heaps ? heaps[pair.heaps] : moves[pair.moves];
  }
  [[nodiscard]] Heap looked_up(const Pair& pair) const {
    return pair.by_heaps ? moves[pair.moves] : heaps[pair.heaps];
  }

  /// A heap searches all the lists for its own value, and for each smaller one until the first hit.
  /// An outcome asks only about 0.
  [[nodiscard]] double probes(Heap cells, Kind kind) const {
    double total = 0;
    for (Heap residue = 0; residue < modulus; ++residue) {
      double above = 0;  // The heaps of this residue with a larger value.
      for (std::size_t value = values(); value-- > 0;) {
        double length = 0;
        double hits = 0;
        for (const Pair& pair : pairs(value, residue)) {
          length += static_cast<double>(listed(pair) + 1);
          hits += static_cast<double>(listed(pair)) * static_cast<double>(looked_up(pair) * modulus) /
                  static_cast<double>(cells);
        }
        const auto own = static_cast<double>(heaps[value * modulus + residue]);
        if (value == 0 || kind == Kind::value) total += own * length + above * length / std::max(hits, 1.0);
        above += own;
      }
    }
    return total;
  }

  /// Which classes of heaps some search takes as its list.
  [[nodiscard]] std::vector<bool> listed_classes() const {
    std::vector<bool> classes(heaps.size());
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      for (const Pair& pair : pairs(i / modulus, i % modulus)) {
        if (pair.by_heaps) classes[pair.heaps] = true;
      }
    }
    return classes;
  }

  Heap modulus;
  std::vector<Heap> moves;
  std::vector<Heap> heaps;  // At value * modulus + residue.
};

class ResidueScreen final : public Screen {
 public:
  ResidueScreen(const Screened& table, const Census& census)
      : table_(table),
        modulus_(census.modulus),
        is_move_(table.cells.size()),
        moves_(modulus_),
        heaps_(census.heaps.size()) {
    for (Heap residue = 0; residue < modulus_; ++residue) moves_[residue].reserve(census.moves[residue]);
    for (const Heap move : table.moves) {
      moves_[move % modulus_].push_back(move);
      if (move < is_move_.size()) is_move_[move] = true;
    }
    const std::vector<bool> listed = census.listed_classes();
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      pairs_.push_back(census.pairs(i / modulus_, i % modulus_));
      if (listed[i]) heaps_[i].reserve(census.heaps[i]);
    }
    table.cells.visit([&](auto cells) {
      Heap residue = 0;
      for (Heap heap = 0; heap < cells.size(); ++heap) {
        const std::size_t i = cells[heap] * modulus_ + residue;
        if (listed[i]) heaps_[i].push_back(heap);
        residue = after(residue);
      }
    });
  }

  [[nodiscard]] Heap count_right(Heap first, Heap end) const override {
    const std::uint64_t most = table_.kind == Kind::outcome ? 1 : table_.largest + 1;
    return table_.cells.visit([&](auto cells) {
      Heap residue = first % modulus_;
      for (Heap heap = first; heap < end; ++heap) {
        std::uint64_t mex = 0;
        while (mex < most && has_option(cells.data(), heap, residue, mex)) ++mex;
        if (mex != cells[heap]) return heap - first;
        residue = after(residue);
      }
      return end - first;
    });
  }

 private:
  [[nodiscard]] Heap after(Heap residue) const { return residue + 1 == modulus_ ? 0 : residue + 1; }

  template <class T>
  bool has_option(const T* cells, Heap heap, Heap residue, std::uint64_t value) const {
    for (const Census::Pair& pair : pairs_[value * modulus_ + residue]) {
      for (const Heap part : pair.by_heaps ? heaps_[pair.heaps] : moves_[pair.moves]) {
        if (part > heap) break;
        if (pair.by_heaps ? is_move_[heap - part] : cells[heap - part] == value) return true;
      }
    }
    return false;
  }

  Screened table_;
  Heap modulus_;
  std::vector<bool> is_move_;
  std::vector<std::vector<Heap>> moves_;
  std::vector<std::vector<Heap>> heaps_;
  std::vector<std::vector<Census::Pair>> pairs_;
};

}  // namespace

std::optional<ScreenOffer> offer_residue_screen(const Screened& table) {
  if (table.moves.size() < kFewestResidueMoves || table.largest >= kMostResidueValues) return {};
  const Heap cells = table.cells.size();
  const Census finest(table);
  Census best(finest, 1);
  for (Heap modulus = 2; modulus <= kLargestTriedModulus; ++modulus) {
    if (kCommonModulus % modulus != 0) continue;
    if (Census other(finest, modulus); other.probes(cells, table.kind) < best.probes(cells, table.kind))
      best = std::move(other);
  }
  Heap listed = table.moves.size();
  const std::vector<bool> classes = best.listed_classes();
  for (std::size_t i = 0; i < classes.size(); ++i) listed += classes[i] ? best.heaps[i] : 0;
  const std::uint64_t bytes = sizeof(Heap) * listed + cells / 8;
  return ScreenOffer{kStepsPerProbe * best.probes(cells, table.kind) / static_cast<double>(cells),
                     static_cast<double>(bytes),
                     [table, best] { return std::make_unique<ResidueScreen>(table, best); }};
}

}  // namespace sgtab::verifying
