#include "period/criteria.hpp"

#include "kernels/closed_form.hpp"
#include "period/recurrence.hpp"

namespace sgtab {

bool may_have_saltus(const Problem& problem) {
  return problem.kind == Kind::value && problem.game().family == Game::Family::all_but;
}

std::optional<Repeat> closed_form_repeat(const Problem& problem) {
  const std::optional<Staircase> stairs = Staircase::of(problem.game(), problem.kind);
  if (!stairs) return {};
  return Repeat{stairs->period(), stairs->preperiod(), stairs->saltus()};
}

Period proved_period(const Problem& problem, const Repeat& repeat) {
  Period period{Period::Status::proved, repeat.period, repeat.preperiod,
                repeat.saltus,          repeat.end(),  "closed-form"};
  if (closed_form_repeat(problem)) return period;
  period.heaps_examined += problem.game().window().value_or(0);
  period.criterion = problem.game().family == Game::Family::all_but ? "all-but-window" : "repeated-window";
  return period;
}

std::optional<Repeat> prove_from_values(const Problem& problem, ValueSource& values, Heap count) {
  const std::optional<Heap> window = problem.game().window();
  if (!window) return {};
  return last_recurrence(Keys(values, may_have_saltus(problem)), count, *window, count);
}

Period unproved_period(const Problem& problem, ValueSource& values, Heap count) {
  Period period;
  period.heaps_examined = count;
  // An observed period repeats the last third of the values, which would prove it if that covered a window.
  if (problem.game().window().value_or(kNoLimit) <= count / 3) return period;
  if (const auto repeat = observed_repeat(Keys(values, may_have_saltus(problem)), count)) {
    period = {Period::Status::observed, repeat->period, repeat->preperiod, repeat->saltus, count, ""};
  }
  return period;
}

}  // namespace sgtab
