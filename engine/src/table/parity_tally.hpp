// The count and the last heap of each value, at even heaps and at odd ones: all that rates a mask.
// SparseSpace, in sgtab/table.hpp, says what a mask is and which heaps it makes rare.
#pragma once

#include "base/bytes.hpp"
#include "period/repeat.hpp"
#include "sgtab/table.hpp"

namespace sgtab {

class ParityTally {
 public:
  static ParityTally of_range(ValueSource& values, Heap first, Heap end);
  /// Of the heaps before `end`. Without a saltus it costs the preperiod and a few periods.
  static ParityTally of_period(ValueSource& cycle, const Repeat& repeat, Heap end);

  /// Adds later heaps, each so many times. Values past those that a Tally counts are left out.
  void add(Heap first, const Values& values, std::uint64_t times = 1);

  /// Without its depth, which no value tells.
  [[nodiscard]] SparseSpace sparse_space(SparseSpace::Parity split_parity) const;

  void save(ByteWriter& out) const { out.put_all(counts_, last_heaps_); }
  void restore(ByteReader& in) { in.read(counts_, last_heaps_); }

 private:
  std::vector<std::uint64_t> counts_;  // At 2 * value + heap % 2.
  std::vector<Heap> last_heaps_;
};

}  // namespace sgtab
