// For outcomes where few heaps lose: each losing heap marks the heaps that can move to it, and exactly the
// marked ones must win. That costs by the losing heaps, not by all. The marks are made a piece at a time, so
// that they stay in the cache.

#include "base/arithmetic.hpp"
#include "verify/screen.hpp"

namespace sgtab::verifying {
namespace {

constexpr Heap kSievedHeaps = Heap{1} << 18;

class SieveScreen final : public Screen {
 public:
  SieveScreen(const Screened& table, std::size_t losing) : table_(table) {
    losing_.reserve(losing + kAtOnce);
    table.cells.visit([&](auto cells) {
      for (Heap heap = 0; heap < cells.size(); ++heap) {
        if (cells[heap] == 0) losing_.push_back(heap);
      }
    });
    losing_.resize(losing + kAtOnce, kNoLimit);
  }

  [[nodiscard]] Heap count_right(Heap first, Heap end) const override {
    // For each move, the first losing heap that it has yet to mark from.
    std::vector<const Heap*> cursors;
    for (const Heap move : table_.moves) {
      if (move >= end) break;
      cursors.push_back(&*std::ranges::lower_bound(losing_, std::max(first, move) - move));
    }
    std::vector<std::uint8_t> winning;
    for (Heap from = first; from < end; from += kSievedHeaps) {
      const Heap to = std::min(end, from + kSievedHeaps);
      winning.assign(to - from, 0);
      for (std::size_t m = 0; m < cursors.size() && table_.moves[m] < to; ++m)
        cursors[m] = mark(cursors[m], to - table_.moves[m], table_.moves[m] - from, winning.data());
      const auto right = static_cast<Heap>(table_.cells.visit([&](auto cells) {
        return std::ranges::mismatch(winning, cells.subspan(from)).in1 - winning.begin();
      }));
      if (from + right < to) return from + right - first;
    }
    return end - first;
  }

 private:
  static constexpr std::size_t kAtOnce = 8;

  // Marks from the losing heaps before `end`, and returns the next.
  // `shift` may have wrapped round; its sum with a heap hasn't.
  static const Heap* mark(const Heap* losing, Heap end, Heap shift, std::uint8_t* winning) {
    for (; losing[kAtOnce - 1] < end; losing += kAtOnce) {
      for (std::size_t i = 0; i < kAtOnce; ++i) winning[losing[i] + shift] = 1;
    }
    for (; *losing < end; ++losing) winning[*losing + shift] = 1;
    return losing;
  }

  Screened table_;
  std::vector<Heap> losing_;  // With an end that no heap reaches.
};

}  // namespace

std::optional<ScreenOffer> offer_sieve_screen(const Screened& table) {
  if (table.kind != Kind::outcome) return {};
  const auto losing =
      static_cast<std::size_t>(table.cells.visit([](auto cells) { return std::ranges::count(cells, 0U); }));
  const double share = static_cast<double>(losing) / static_cast<double>(table.cells.size());
  return ScreenOffer{2 + 2 * share * static_cast<double>(table.moves.size()), 8 * static_cast<double>(losing),
                     [table, losing] { return std::make_unique<SieveScreen>(table, losing); }};
}

}  // namespace sgtab::verifying
