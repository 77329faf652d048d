// Steps grow to a block while they stay quick, so that even the slowest kernel soon has something to save.

#include "table/sequence.hpp"

#include "period/recurrence.hpp"

namespace sgtab {
namespace {

using namespace std::chrono_literals;

// A game with a window is quick at first. Any other starts at kRestartStep.
constexpr Threshold kFirstStepWithWindow{2048, kRestartStep};
constexpr Threshold kLongestStep{kBlockHeaps, 4096};
constexpr auto kQuickStep = 50ms;
constexpr auto kSlowStep = 4 * kQuickStep;

Plan kept_alive_by(Plan plan, Job* const& job) {
  plan.keep_alive_by([&job] {
    if (job != nullptr) job->keep_alive();
  });
  return plan;
}

}  // namespace

Sequence::Sequence(Plan plan, Periods periods)
    : periods_(periods),
      run_(kept_alive_by(std::move(plan), job_)),
      search_(run_),
      step_(problem().game().traits().window ? kFirstStepWithWindow() : kRestartStep) {
  if (run_.plan().is_closed_form()) accept(closed_form_repeat(problem().game(), problem().kind));
}

ValueSource& Sequence::answers() {
  if (!derives_outcomes()) return values();
  // A sliding kernel that went on past the proof no longer holds the first values.
  if (repeat_ && !period_answers()) periodic_.emplace(values(), *repeat_);
  outcomes_.emplace(repeat_ ? *periodic_ : values());
  return *outcomes_;
}

void Sequence::advance_to(Heap end, Values* out, Clock::time_point deadline) {
  // Before any new work, so that a time limit can't cut the same search short in every run.
  if (is_just_resumed_) {
    is_just_resumed_ = false;
    search_if_due();
  }
  while (known_ < end && !period_answers() && !plan().is_closed_form()) {
    if (run_.catch_up()) {
      ++steps_;
      job_->note_work();
    } else {
      step_towards(end, out);
      search_if_due();
    }
    if (Clock::now() >= deadline) return;
    job_->keep_alive();
  }
  if (known_ >= end) return;
  if (out != nullptr) {
    // A closed form is quicker than its period, unless that is short.
    constexpr Heap kShortPeriod = 256;
    const bool has_short_period = repeat_ && repeat_->saltus == 0 && repeat_->period < kShortPeriod;
    const bool by_period = period_answers() && (!plan().is_closed_form() || has_short_period);
    ValueSource& source = by_period ? *periodic_ : values();
    source.append_to(*out, known_, end - known_);
  }
  known_ = end;
  if (plan().is_closed_form()) run_.step_to(end, nullptr);  // It costs nothing.
}

void Sequence::step_towards(Heap end, Values* out) {
  const Clock::time_point start = Clock::now();
  const Heap next_look = is_searching() ? search_.next_pause() : kNoLimit;
  const Heap step_end = round_down(known_, step_) + step_;
  run_.step_to(std::min({end, step_end, next_look, run_.next_snapshot()}), out);
  known_ = run_.computed();
  ++steps_;
  job_->note_work();
  resize_step(Clock::now() - start);
}

void Sequence::resize_step(Clock::duration took) {
  if (took < kQuickStep) {
    // Without a window, a heap's cost may grow with the cube of its size, which must not take a step by
    // surprise.
    const Heap safe = problem().game().traits().window ? kNoLimit : std::max(known_ / 4, kRestartStep);
    if (2 * step_ <= std::min(safe, kLongestStep())) step_ *= 2;
  }
  while (took > kSlowStep && step_ > plan().restart_step()) {
    step_ /= 2;
    took /= 2;
  }
}

void Sequence::search_if_due() {
  if (is_searching()) accept(search_.look_if_due());
}

// A search may see a little past the range. What it proves only there is dropped, so that the answer
// depends on the range alone.
void Sequence::accept(const std::optional<Repeat>& repeat) {
  if (!repeat || search_.criterion()->heaps_needed(*repeat) - 1 > problem().last) return;
  repeat_ = repeat;
  run_.close_at(repeat->end());
  periodic_.emplace(values(), *repeat);
  if (period_answers()) run_.retire();
  answer_repeat_ = derives_outcomes() ? outcome_repeat(*periodic_, *repeat) : *repeat;
}

Period Sequence::conclude() {
  if (!repeat_) accept(closed_form_repeat(problem().game(), problem().kind));
  if (!repeat_ && search_.searched() < known_) accept(search_.look());
  if (repeat_) {
    Period period = search_.criterion()->report(*repeat_);
    period.period = answer_repeat_->period;
    period.preperiod = answer_repeat_->preperiod;
    period.saltus = answer_repeat_->saltus;
    return period;
  }
  // Outcomes that come from values look periodic long before they are, so only a proof counts.
  return derives_outcomes() ? unproved_period({}, known_) : search_.unproved();
}

void Sequence::resume(Start from) {
  if (from.heap == 0) return;
  if (plan().is_closed_form()) {
    advance_to(from.heap);
    return;
  }
  Interruptible stored(*from.earlier, problem().keep_alive);
  from.earlier = &stored;
  if (resume_at_proof(from)) return;
  run_.resume(from);
  note_restart();
}

// Without a window, a restart costs more the later it is, and a period may have made most of the heaps.
bool Sequence::resume_at_proof(const Start& from) {
  const Criterion* criterion = search_.criterion();
  if (criterion == nullptr || problem().game().traits().window || periods_ != Periods::use) return false;
  constexpr Heap kFewestTried = 128;
  for (Heap heaps = kFewestTried; heaps <= std::min(from.heap, problem().kept()); heaps *= 2) {
    const std::optional<Repeat> repeat = criterion->prove(*from.earlier, heaps);
    if (!repeat) continue;
    run_.restart_at({heaps, from.earlier, nullptr, from.depth});
    accept(repeat);
    known_ = from.heap;
    return true;
  }
  return false;
}

void Sequence::note_restart() {
  known_ = run_.computed();
  step_ = plan().restart_step();  // Heaps may be slow by now.
  is_just_resumed_ = true;
}

void Sequence::save(ByteWriter& out) const {
  run_.save_snapshots(out);
  out.put_all(known_, search_.searched_for_good(), repeat_.value_or(Repeat{}),
              period_answers() ? Values() : run_.restart_window());
}

void Sequence::restore(ByteReader& in) {
  run_.restore_snapshots(in);
  Heap searched = 0;
  Repeat repeat;
  Values window;
  in.read(known_, searched, repeat, window);
  search_.note_searched(searched);
  if (repeat.period != 0) accept(repeat);
  if (period_answers()) return;
  run_.restart_from(std::move(window), known_);
  note_restart();
}

Sequence::SavedState Sequence::peek(const Game& game, ByteReader in) {
  const Heap ends_kept = KernelRun::skip_snapshots(game, in);
  return {ends_kept, in.get<Heap>()};
}

}  // namespace sgtab
