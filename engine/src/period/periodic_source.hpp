// Every 64-bit heap's value, from those of the preperiod and one period.
//
// A lap is one period's worth of heaps, and each lap is the last one raised by the saltus. Lasker's Nim has
// preperiod 1, period 4 and saltus 4:
//
//     heap    0 | 1 2 3 4 | 5 6 7 8 | 9 10 11 12
//     value   0 | 1 2 4 3 | 5 6 8 7 | 9 10 12 11
//
// Heap 11 is two laps past heap 3, its place. So its value is G(3) + 2 * 4 = 12.
#pragma once

#include <memory>

#include "period/repeat.hpp"

namespace sgtab {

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
