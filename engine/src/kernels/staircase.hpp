// A kernel that computes nothing ahead: a formula gives any heap's value, and how often each value occurs.
//
// The moves 2..4 give 0 0 1 1 2 2, over and over. The cycle is 6 heaps. A stair is the run of one value
// within it, and the step is a stair's length, here 2. A heap's place is where in the cycle it stands.
#pragma once

#include <optional>

#include "kernels/kernel.hpp"

namespace sgtab {

/// Games whose values climb a staircase: G(n) = (n mod cycle) / step, or its sign for outcomes.
/// The moves a..b have step a and cycle a + b; Nim has step 1 and no cycle; no moves at all has cycle 1.
class Staircase final : public Kernel {
 public:
  static std::optional<Staircase> of(const Game& game, Kind kind);

  [[nodiscard]] Heap period() const { return cycle_ == kNoCycle ? 1 : cycle_; }
  [[nodiscard]] Heap preperiod() const { return cycle_ == kNoCycle && kind_ == Kind::outcome ? 1 : 0; }
  [[nodiscard]] std::uint64_t saltus() const { return cycle_ == kNoCycle && kind_ == Kind::value ? 1 : 0; }

  /// Of the heaps in [0, end).
  [[nodiscard]] std::uint64_t max_value(Heap end) const { return value_at(std::min(end, cycle_) - 1); }
  [[nodiscard]] std::uint64_t count(std::uint64_t value, Heap end) const;
  [[nodiscard]] Heap first_heap(std::uint64_t value) const { return value * step_; }

  bool advance_to(Heap /*end*/) override { return true; }
  void append_to(Values& out, Heap first, std::size_t count) override;
  bool find(std::uint64_t value, Heap first, Heap end, const std::function<bool(Heap)>& found) override;
  [[nodiscard]] std::string_view name() const override;

 private:
  static constexpr Heap kNoCycle = kNoLimit;

  Staircase(Heap step, Heap cycle, Kind kind) : step_(step), cycle_(cycle), kind_(kind) {}
  [[nodiscard]] std::uint64_t value_at(Heap place) const;
  /// Where in the cycle the stair of this value ends.
  [[nodiscard]] Heap stair_end(std::uint64_t value) const;

  Heap step_;
  Heap cycle_;
  Kind kind_;
};

}  // namespace sgtab
