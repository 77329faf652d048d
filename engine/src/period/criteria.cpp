#include "period/criteria.hpp"

#include "kernels/staircase.hpp"
#include "period/recurrence.hpp"

namespace sgtab {

namespace {

// Two codes whose values a theorem states.
std::optional<Repeat> stated_repeat(const Code& code) {
  if (code.is_nim()) return Repeat{1, 0, 1};
  if (code.is_laskers_nim()) return Repeat{4, 1, 4};
  return {};
}

Heap heaps_for_code(const Code& code, const Repeat& repeat) {
  if (stated_repeat(code)) return std::max<Heap>(repeat.end(), 2);
  return code.most_heaps() * (std::max<Heap>(repeat.preperiod, 1) + repeat.period) + code.last_place();
}

// The bound holds exactly when the repeats reach back over all but one part in `most_heaps` of the rest.
std::optional<Repeat> prove_code(const Code& code, ValueSource& values, Heap count) {
  std::optional<Repeat> repeat = stated_repeat(code);
  if (const Heap lap = saturating_sub(count, code.last_place()) / code.most_heaps(); !repeat && lap > 1)
    repeat = last_recurrence(Keys(values, false), count, std::max<Heap>(count - lap, 1), lap - 1);
  return repeat && heaps_for_code(code, *repeat) <= count ? repeat : std::nullopt;
}

}  // namespace

bool may_have_saltus(const Problem& problem) {
  if (problem.game().is_code()) return !problem.game().code().is_octal();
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
  if (problem.game().is_code()) {
    const Code& code = problem.game().code();
    period.heaps_examined = heaps_for_code(code, repeat);
    if (!stated_repeat(code)) period.criterion = "guy-smith";
    return period;
  }
  period.heaps_examined += problem.game().window().value_or(0);
  period.criterion = problem.game().family == Game::Family::all_but ? "all-but-window" : "repeated-window";
  return period;
}

std::optional<Repeat> prove_from_values(const Problem& problem, ValueSource& values, Heap count) {
  if (!problem.game().has_criterion()) return {};
  if (problem.game().is_code()) return prove_code(problem.game().code(), values, count);
  const std::optional<Heap> window = problem.game().window();

  return last_recurrence(Keys(values, may_have_saltus(problem)), count, *window, count);
}

// A proof needs twice the heaps that first show its repeat, so searches that are half as far again apart see
// the repeat in time to stop at its bound.
Heap next_search_for_code(const Problem& problem, ValueSource& values, Heap count) {
  const Heap regular = count + count / 2;
  const auto seen = last_recurrence(Keys(values, false), count, count / 8 + 1, count);
  const Heap bound = seen ? heaps_for_code(problem.game().code(), *seen) : regular;
  return std::clamp(bound, count + count / 64 + 1, regular + 1);
}

Period unproved_period(const Problem& problem, ValueSource& values, Heap count) {
  // An observed period repeats the last third of the values, which would prove it if that covered a window.
  if (problem.game().window().value_or(kNoLimit) <= count / 3) return unproved_period({}, count);
  return unproved_period(observed_repeat(Keys(values, may_have_saltus(problem)), count), count);
}

Period unproved_period(const std::optional<Repeat>& repeat, Heap count) {
  if (!repeat || !is_observed(*repeat, count)) return {Period::Status::not_found, 0, 0, 0, count, ""};
  return {Period::Status::observed, repeat->period, repeat->preperiod, repeat->saltus, count, ""};
}

}  // namespace sgtab
