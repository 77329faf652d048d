// The screen for any set of moves. Every move flags the value that it reaches, for a group of neighbouring
// heaps that share its cache line. A heap's mex is then the length of its unbroken run of flags from 0.

#include <array>
#include <cstdint>

#include "verify/screen.hpp"

namespace sgtab::verifying {
namespace {

constexpr Heap kFlaggedHeaps = 32;
constexpr std::uint64_t kMostFlaggedValues = 65536;

class FlagScreen final : public Screen {
 public:
  explicit FlagScreen(const Screened& table) : table_(table) {}

  [[nodiscard]] Heap count_right(Heap first, Heap end) const override {
    std::vector<Flags> flags(table_.largest + 1);
    return table_.cells.visit([&](auto cells) {
      for (Heap group = first; group < end; group += kFlaggedHeaps) {
        const Heap count = std::min(kFlaggedHeaps, end - group);
        flag_options(cells.data(), group, count, flags.data());
        const std::array<std::uint32_t, kFlaggedHeaps> right = take_mexes(flags);
        for (Heap i = 0; i < count; ++i) {
          if (cells[group + i] != (table_.kind == Kind::outcome ? std::min(right[i], 1U) : right[i]))
            return group + i - first;
        }
      }
      return end - first;
    });
  }

 private:
  using Flags = std::array<std::uint8_t, kFlaggedHeaps>;  // Of one value.

  template <class T>
  void flag_options(const T* cells, Heap group, Heap count, Flags* flags) const {
    constexpr std::size_t kLookAhead = 8;
    const std::span<const Heap> moves = table_.moves;
    std::size_t m = 0;
    // First the moves that are legal for a whole group, then those that only its later heaps have.
    for (; count == kFlaggedHeaps && m < moves.size() && moves[m] <= group; ++m) {
      if (m + kLookAhead < moves.size() && moves[m + kLookAhead] <= group)
        __builtin_prefetch(cells + (group - moves[m + kLookAhead]) + kFlaggedHeaps);
      const T* const options = cells + (group - moves[m]);
#pragma GCC unroll 32
      for (Heap i = 0; i < kFlaggedHeaps; ++i) flags[options[i]][i] = 1;
    }
    for (; m < moves.size() && moves[m] < group + count; ++m) {
      for (Heap heap = std::max(group, moves[m]); heap < group + count; ++heap)
        flags[cells[heap - moves[m]]][heap - group] = 1;
    }
  }

  // Clears the flags too. Bytes count quickest, so the values go in runs that can't overflow one.
  static std::array<std::uint32_t, kFlaggedHeaps> take_mexes(std::span<Flags> flags) {
    std::array<std::uint32_t, kFlaggedHeaps> mexes{};
    Flags unbroken;
    unbroken.fill(1);
    while (!flags.empty()) {
      Flags counts{};
      const std::size_t run = std::min<std::size_t>(flags.size(), UINT8_MAX);
      for (Flags& of_value : flags.first(run)) {
        for (Heap i = 0; i < kFlaggedHeaps; ++i) {
          unbroken[i] &= of_value[i];
          counts[i] += unbroken[i];
        }
        of_value = {};
      }
      for (Heap i = 0; i < kFlaggedHeaps; ++i) mexes[i] += counts[i];
      flags = flags.subspan(run);
    }
    return mexes;
  }

  Screened table_;
};

}  // namespace

std::optional<ScreenOffer> offer_flag_screen(const Screened& table) {
  if (table.largest >= kMostFlaggedValues) return {};
  const std::uint64_t steps = table.moves.size() + table.largest / 8 + 1;
  return ScreenOffer{static_cast<double>(steps), 0, [table] { return std::make_unique<FlagScreen>(table); }};
}

}  // namespace sgtab::verifying
