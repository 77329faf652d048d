// A row's Profile as plain numbers, for checkpoints and files. A part that is absent is written as a number
// that it can't have: no heaps, a mask of 0, or a depth of kNoLimit. See docs/format.md.
#pragma once

#include <array>

#include "base/arithmetic.hpp"
#include "sgtab/survey.hpp"

namespace sgtab {

struct ProfileCells {
  static constexpr std::array kNames{"heaps",  "max_value",  "max_value_heap", "mask",
                                     "parity", "rare_heaps", "last_rare_heap", "depth"};
  std::array<std::uint64_t, kNames.size()> cells{};

  /// 0 if the row has no profile.
  [[nodiscard]] Heap heaps() const { return cells[0]; }

  static ProfileCells pack(const Profile& profile) {
    const SparseSpace sparse = profile.sparse.value_or(SparseSpace());
    return {{profile.heaps, profile.max_value, profile.max_value_heap, sparse.mask,
             static_cast<std::uint64_t>(sparse.parity), sparse.rare_heaps, sparse.last_rare_heap,
             sparse.depth.value_or(kNoLimit)}};
  }

  [[nodiscard]] std::optional<Profile> unpack() const {
    const auto [count, max_value, max_value_heap, mask, parity, rare_heaps, last_rare_heap, depth] = cells;
    if (count == 0) return {};
    Profile profile{count, max_value, max_value_heap, {}};
    if (mask == 0) return profile;
    constexpr std::uint64_t kParities = 3;  // So that a damaged cell still names one.
    profile.sparse = {
        mask, static_cast<SparseSpace::Parity>(parity % kParities), rare_heaps, last_rare_heap, {}};
    if (depth != kNoLimit) profile.sparse->depth = depth;
    return profile;
  }
};

}  // namespace sgtab
