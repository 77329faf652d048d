// The values that one heap's options have. Each is stamped with the heap's turn, so none need be cleared.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sgtab/natural.hpp"

namespace sgtab::verifying {

class Marks {
 public:
  /// No right value passes `largest`. One that does is left out, or it could take all the memory.
  explicit Marks(std::uint64_t largest) : largest_(largest) {}

  void next_heap() { ++stamp_; }
  [[nodiscard]] bool has(std::uint64_t value) const {
    return value < stamps_.size() && stamps_[value] == stamp_;
  }

  /// Marks option(i) for each i from `from` to `to`.
  template <class Option>
  void mark_each(Heap from, Heap to, Option option) {
    // Local copies, because a store to the list could be one to a member, as far as the compiler knows.
    const std::uint64_t stamp = stamp_;
    std::span<std::uint64_t> stamps = stamps_;
    for (Heap i = from; i <= to; ++i) {
      const std::uint64_t value = option(i);
      if (value >= stamps.size()) [[unlikely]] {
        if (value > largest_) continue;
        stamps_.resize(value + value / 2 + 64);
        stamps = stamps_;
      }
      stamps[value] = stamp;
    }
  }

 private:
  std::uint64_t largest_;
  std::vector<std::uint64_t> stamps_;
  std::uint64_t stamp_ = 0;
};

}  // namespace sgtab::verifying
