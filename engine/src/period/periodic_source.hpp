#pragma once

#include <memory>

#include "period/repeat.hpp"

namespace sgtab {

/// Every 64-bit heap's value, from those of the preperiod and one period.
class PeriodicSource final : public ValueSource {
 public:
  PeriodicSource(ValueSource& cycle, const Repeat& repeat) : cycle_(&cycle), repeat_(repeat) {}
  void append_to(Values& out, Heap first, std::size_t count) override;

 private:
  ValueSource* cycle_;
  Repeat repeat_;
  /// A short period, repeated to the length of a block so that a long read is one copy.
  std::unique_ptr<HeldValues> unrolled_;
};

}  // namespace sgtab
