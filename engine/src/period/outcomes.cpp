// Outcomes repeat whenever values do, but may do so sooner, or with a shorter period. So theirs is sought
// anew, in two laps of the values' period.

#include "period/outcomes.hpp"

#include "period/recurrence.hpp"

namespace sgtab {

Values outcomes_of(const Values& values) {
  Values outcomes(1, values.size());
  values.visit([&](auto cells) {
    std::ranges::transform(cells, outcomes.bytes().begin(), [](auto value) { return std::byte{value != 0}; });
  });
  return outcomes;
}

// With a saltus, no heap after the first lap loses. A shift that maps one lap onto earlier heaps of the cycle
// is a period of it.
Repeat outcome_repeat(PeriodicSource& values, const Repeat& repeat) {
  Outcomes outcomes(values);
  const Heap cycle_start = repeat.saltus == 0 ? repeat.preperiod : repeat.end();
  const Heap count = cycle_start + 2 * repeat.period;
  return last_recurrence(Keys(outcomes, false), count, repeat.period, repeat.period).value();
}

}  // namespace sgtab
