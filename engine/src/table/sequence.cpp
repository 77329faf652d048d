#include "table/sequence.hpp"

#include "base/block_cache.hpp"
#include "period/criteria.hpp"
#include "period/window_search.hpp"

namespace sgtab {
namespace {

using namespace std::chrono_literals;

// Steps grow to a block while they stay quick, so that even the slowest kernel can be stopped.
constexpr Heap kFirstStep = 2048;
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
    : plan_(std::move(plan)), periods_(periods), kernel_name_(plan_.kernel_name()), step_(kFirstStep) {
  if (plan_.problem().slides) snapshots_.emplace(plan_.problem().kept());
  if (!plan_.is_closed_form()) return;
  start_kernel({});
  accept(closed_form_repeat(plan_.problem()));
}

Sequence::~Sequence() = default;

void Sequence::start_kernel(const Start& start) {
  kernel_ = plan_.make_kernel(start);
  known_ = start.heap;
}

ValueSource& Sequence::values() {
  if (!kernel_ && !snapshots_) start_kernel({});
  if (!snapshots_) return *kernel_;
  if (!replay_) replay_ = std::make_unique<CachedReplay>(*this);
  return *replay_;
}

void Sequence::advance_to(Heap end, Job& job, Values* out) {
  while (known_ < end && !period_answers() && !plan_.is_closed_form()) {
    const Clock::time_point start = Clock::now();
    step(std::min({end, round_down(known_, step_) + step_, snapshots_ ? snapshots_->next() : kNoLimit}), out);
    const auto took = Clock::now() - start;
    if (took < kQuickStep) step_ = std::min(2 * step_, kBlockHeaps);
    if (took > 4 * kQuickStep) step_ = std::max(step_ / 2, kRestartStep);
    search_if_due(job);
    job.keep_alive();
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
  known_ = end;
  if (snapshots_ && known_ == snapshots_->next()) snapshots_->take_next(*kernel_);
}

// A search of held values reads them all, so it waits until they have grown fourfold; a search of windows
// costs one spacing. Neither is worth starting just before the end.
void Sequence::search_if_due(Job& job) {
  if (!is_searching() || !plan_.problem().game().window()) return;
  const Heap left = plan_.problem().last + 1 - known_;
  if (snapshots_) {
    const Heap spacing = snapshots_->spacing();
    if (known_ % spacing == 0 &&
        known_ - searched_ >= std::max(4 * spacing, std::min(known_ / 2, 32 * spacing)) && left > 2 * spacing)
      search(job);
  } else if (known_ >= 4 * searched_ && left > known_) {
    search(job);
  }
}

void Sequence::search(Job& job) {
  searched_ = known_;
  if (!snapshots_) return accept(prove_from_values(plan_.problem(), values(), known_));
  const Heap end = round_up(known_, kRestartStep);
  std::ignore = kernel_->advance_to(end);
  HeldValues newest = snapshots_->window_at(*kernel_, end);
  accept(search_windows(plan_, *snapshots_, newest, may_have_saltus(plan_.problem()),
                        [&] { job.keep_alive(); }));
}

// A search may see a little past the range. What it proves only there is dropped, so that the answer
// depends on the range alone.
void Sequence::accept(const std::optional<Repeat>& repeat) {
  if (!repeat || proved_period(plan_.problem(), *repeat).heaps_examined - 1 > plan_.problem().last) return;
  repeat_ = repeat;
  periodic_.emplace(values(), *repeat);
  if (snapshots_ && period_answers()) kernel_.reset();
}

Period Sequence::conclude(Job& job) {
  if (!repeat_) accept(closed_form_repeat(plan_.problem()));
  if (!repeat_ && searched_ < known_) search(job);
  if (repeat_) return proved_period(plan_.problem(), *repeat_);
  return unproved_period(plan_.problem(), values(), known_);
}

void Sequence::resume(ValueSource& stored, Heap count) {
  if (count == 0) return;
  while (snapshots_ && snapshots_->next() <= count) snapshots_->take_next(stored);
  start_kernel({count, &stored});
  if (repeat_) periodic_.emplace(values(), *repeat_);
}

void Sequence::save(ByteWriter& out) {
  snapshots_->save(out);
  out.put_all(known_, searched_, repeat_.value_or(Repeat{}),
              period_answers() ? Values() : snapshots_->window_at(*kernel_, known_).values());
}

void Sequence::restore(ByteReader& in) {
  snapshots_->restore(in);
  Repeat repeat;
  Values newest;
  in.read(known_, searched_, repeat, newest);
  if (repeat.period != 0) accept(repeat);
  if (period_answers()) return;
  const Heap first = known_ - newest.size();
  HeldValues window(first, std::move(newest));
  start_kernel({known_, &window});
}

}  // namespace sgtab
