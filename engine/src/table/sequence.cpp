#include "table/sequence.hpp"

#include <utility>

#include "base/block_cache.hpp"
#include "period/criteria.hpp"
#include "period/window_search.hpp"

namespace sgtab {
namespace {

using namespace std::chrono_literals;

// Steps grow to a block while they stay quick, so that even the slowest kernel soon has something to save.
constexpr Threshold kFirstStep{2048, kRestartStep};
constexpr Threshold kLongestStep{kBlockHeaps, 4096};
constexpr auto kQuickStep = 50ms;

}  // namespace

class Sequence::CachedReplay final : public BlockCache {
 public:
  explicit CachedReplay(Sequence& sequence)
      : sequence_(sequence), replay_(sequence.plan_, *sequence.snapshots_) {}

 private:
  Values load(Heap index) override {
    const Heap end = sequence_.repeat_ ? sequence_.repeat_->end() : sequence_.known_;
    return replay_.read(index * kBlockHeaps, std::min(kBlockHeaps, end - index * kBlockHeaps));
  }

  Sequence& sequence_;
  Replay replay_;
};

Sequence::Sequence(Plan plan, Periods periods)
    : plan_(std::move(plan)),
      periods_(periods),
      kernel_name_(plan_.kernel_name()),
      step_(kFirstStep()),
      schedule_(plan_.problem()) {
  plan_.keep_alive_by([this] {
    if (job_ != nullptr) job_->keep_alive();
  });
  if (plan_.problem().slides) snapshots_.emplace(plan_.problem().kept(), game().is_code());
  if (game().is_code()) step_ = kRestartStep;

  if (!plan_.is_closed_form()) return;
  start_kernel({});
  accept(closed_form_repeat(plan_.problem()));
}

Sequence::~Sequence() = default;

void Sequence::start_kernel(const Start& start) {
  kernel_ = plan_.make_kernel(start);
  computed_ = known_ = start.heap;
  depth_ = start.depth;
}

// A sliding code keeps so many values that most periods are proved before it drops any.
bool Sequence::holds_all() const {
  return !snapshots_ || (game().is_code() && kernel_ && computed_ <= plan_.problem().kept());
}

ValueSource& Sequence::values() {
  if (!kernel_ && !snapshots_) start_kernel({});
  if (holds_all()) return *kernel_;
  if (!replay_) replay_ = std::make_unique<CachedReplay>(*this);
  return *replay_;
}

ValueSource& Sequence::answers() {
  if (!derives_outcomes()) return values();
  if (repeat_ && !period_answers()) periodic_.emplace(values(), *repeat_);
  return outcomes_.emplace(repeat_ ? *periodic_ : values());
}

void Sequence::advance_to(Heap end, Values* out, Clock::time_point deadline) {
  // Before any new work, so that a time limit can't cut the same search short in every run.
  if (std::exchange(is_just_resumed_, false)) search_if_due();
  while (known_ < end && !period_answers() && !plan_.is_closed_form()) {
    const Clock::time_point start = Clock::now();
    const Heap search_at = is_searching() ? schedule_.next_pause(known_) : kNoLimit;
    step(std::min(
             {end, round_down(known_, step_) + step_, search_at, snapshots_ ? snapshots_->next() : kNoLimit}),
         out);
    const Clock::time_point now = Clock::now();
    if (now - start < kQuickStep) step_ = std::min(2 * step_, kLongestStep());
    if (now - start > 4 * kQuickStep) step_ = std::max(step_ / 2, plan_.problem().restart_step());
    job_->note_work();
    search_if_due();
    if (now >= deadline) return;
    job_->keep_alive();
  }
  if (known_ >= end) return;
  if (out != nullptr) {
    // A closed form is quicker than its period, unless that is short.
    const bool by_period =
        period_answers() && (!plan_.is_closed_form() || (repeat_->saltus == 0 && repeat_->period < 256));
    (by_period ? static_cast<ValueSource&>(*periodic_) : *kernel_).append_to(*out, known_, end - known_);
  }
  known_ = end;
}

void Sequence::step(Heap end, Values* out) {
  if (!kernel_) start_kernel({});
  std::ignore = kernel_->advance_to(end);
  kernel_name_ = kernel_->name();
  if (out != nullptr) kernel_->append_to(*out, known_, end - known_);
  computed_ = known_ = end;
  depth_ = kernel_->depth();
  if (snapshots_ && known_ == snapshots_->next()) snapshots_->take_next(*kernel_);
}

void Sequence::search_if_due() {
  if (!is_searching() || !game().has_criterion()) return;
  if (game().is_code() && (holds_all() || recurring_)) {
    if (!schedule_.is_due_on_code(known_)) return;
    search();
    if (repeat_ || recurring_) return;
    Interruptible held = watched(values());
    schedule_.foresee(next_search_for_code(plan_.problem(), held, known_));
  } else if (snapshots_ ? schedule_.is_due_on_windows(known_, snapshots_->spacing())
                        : schedule_.is_due_on_values(known_)) {
    search();
  }
}

void Sequence::search() {
  if (holds_all()) {
    Interruptible held = watched(values());
    accept(prove_from_values(plan_.problem(), held, known_));
  } else if (recurring_) {
    accept_at_bound();
  } else {
    search_among_windows();
  }
  schedule_.note_search(known_);  // Not sooner: one that was stopped must be made again.
}

void Sequence::search_among_windows() {
  const Heap end = round_up(known_, kRestartStep);
  std::ignore = kernel_->advance_to(end);
  HeldValues newest = snapshots_->window_at(*kernel_, end);
  const std::optional<Repeat> repeat = search_windows(
      plan_, *snapshots_, newest, may_have_saltus(plan_.problem()), plan_.problem().keep_alive);
  if (!game().is_code()) return accept(repeat);
  recurring_ = repeat;
  if (recurring_) accept_at_bound();
}

// A code's window decides its next value only as long as the kernel finds that it does.
void Sequence::accept_at_bound() {
  if (!game().has_criterion()) return;
  const Heap bound = proved_period(plan_.problem(), *recurring_).heaps_examined;
  schedule_.foresee(bound);
  if (known_ >= bound) accept(recurring_);
}

// A search may see a little past the range. What it proves only there is dropped, so that the answer
// depends on the range alone.
void Sequence::accept(const std::optional<Repeat>& repeat) {
  if (!repeat || proved_period(plan_.problem(), *repeat).heaps_examined - 1 > plan_.problem().last) return;
  repeat_ = repeat;
  periodic_.emplace(values(), *repeat);
  if (!holds_all() && period_answers()) kernel_.reset();
  answer_repeat_ = derives_outcomes() ? outcome_repeat(*periodic_, *repeat) : *repeat;
}

Period Sequence::conclude() {
  if (!repeat_) accept(closed_form_repeat(plan_.problem()));
  if (!repeat_ && schedule_.searched() < known_) search();
  if (repeat_) {
    Period period = proved_period(plan_.problem(), *repeat_);
    period.period = answer_repeat_->period;
    period.preperiod = answer_repeat_->preperiod;
    period.saltus = answer_repeat_->saltus;
    return period;
  }
  // Outcomes of a code look periodic long before they are, so only a proof counts.
  if (derives_outcomes()) return unproved_period({}, known_);
  if (game().is_code() && !holds_all()) return unproved_period(recurring_, known_);
  Interruptible all = watched(values());
  return unproved_period(plan_.problem(), all, known_);
}

// A code's kernel would restart at a cost that grows with the heaps, where a period may have made them all.
bool Sequence::resume_at_proof(const Start& from) {
  const Heap most = std::min(from.heap, plan_.problem().kept());
  for (Heap heaps = SearchSchedule::kFirstOfCode; heaps <= most; heaps *= 2) {
    const std::optional<Repeat> repeat = prove_from_values(plan_.problem(), *from.earlier, heaps);
    if (!repeat) continue;
    start_kernel({heaps, from.earlier, nullptr, from.depth});
    accept(repeat);
    known_ = from.heap;
    return true;
  }
  return false;
}

void Sequence::resume(Start from) {
  if (from.heap == 0) return;
  if (plan_.is_closed_form()) {
    known_ = from.heap;
    return;
  }
  Interruptible stored = watched(*from.earlier);
  from.earlier = &stored;
  if (game().is_code() && periods_ == Periods::use && resume_at_proof(from)) return;
  while (snapshots_ && snapshots_->next() <= from.heap) snapshots_->take_next(stored);
  restart_at(std::move(from));
}

// The few heaps past the kernel's last chance to restart are computed again, and are no new work.
void Sequence::restart_at(Start start) {
  const Heap known = start.heap;
  start.heap = round_down(known, plan_.problem().restart_step());
  start_kernel(start);
  if (known > known_) std::ignore = kernel_->advance_to(known);
  computed_ = known_ = known;
  step_ = plan_.problem().restart_step();  // Heaps may be slow by now.
  is_just_resumed_ = true;
}

void Sequence::save(ByteWriter& out) {
  if (game().is_code()) out.put_all(plan_.problem().kept(), depth_);
  snapshots_->save(out);
  const Heap searched = recurring_ ? 0 : schedule_.searched();  // So that it is found again.
  const Heap window_end = round_down(known_, kRestartStep);
  out.put_all(known_, searched, repeat_.value_or(Repeat{}),
              period_answers() ? Values() : snapshots_->window_at(*kernel_, window_end).values());
}

Heap Sequence::heaps_in_state(ByteReader in) const {
  Heap kept = game().window().value_or(0);
  Heap depth = 0;
  if (game().is_code()) in.read(kept, depth);
  Snapshots(kept, game().is_code()).restore(in);
  return in.get<Heap>();
}

bool Sequence::can_restore(ByteReader in) const {
  return plan_.problem().slides && (!game().is_code() || in.get<Heap>() == plan_.problem().kept());
}

void Sequence::restore(ByteReader& in) {
  Heap kept = 0;
  if (game().is_code()) in.read(kept, depth_);
  snapshots_->restore(in);
  Repeat repeat;
  Values newest;
  Heap searched = 0;
  in.read(known_, searched, repeat, newest);
  schedule_.note_search(searched);
  if (repeat.period != 0) accept(repeat);
  if (period_answers()) return;
  const Heap first = round_down(known_, kRestartStep) - newest.size();
  HeldValues window(first, std::move(newest));
  Start start = snapshots_->start_from(window);
  start.heap = known_;
  start.depth = depth_;
  restart_at(std::move(start));
}

}  // namespace sgtab
