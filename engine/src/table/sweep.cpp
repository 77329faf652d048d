#include "table/sweep.hpp"

#include <utility>

namespace sgtab {
namespace {

constexpr Threshold kMaxPendingHashes{65536, 2};

}  // namespace

Sweep::Sweep(const Plan& plan, Sequence::Periods periods, Job& job, std::uint64_t item)
    : sequence_(plan, periods),
      job_(job),
      item_(item),
      end_(plan.problem().last + 1),
      reports_(job.task().unit == "heaps") {
  sequence_.set_job(&job);
  keeps_blocks_ = job.journal() != nullptr && !plan.problem().slides && !plan.is_closed_form();
}

Period Sweep::find_period() {
  ends_at_proof_ = true;
  holds_back_block_ = end_ <= kBlockHeaps;
  if (!is_done()) resume({});
  Period period;
  saving_on_failure([&] {
    run();
    period = sequence_.conclude();
  });
  return period;
}

Profile Sweep::profile(const Period& period) {
  Profile profile;
  saving_on_failure([&] { profile = profile_of_values(period); });
  return profile;
}

Profile Sweep::profile_of_values(const Period& period) {
  const Heap end = period.heaps_examined;
  const std::optional<Repeat>& repeat = sequence_.repeat();
  Interruptible held(sequence_.values(), problem().keep_alive);
  const Stats stats =
      (repeat ? Tally::of_period(held, *repeat, end) : Tally::of_range(held, 0, end)).stats(end - 1);
  Profile profile{end, stats.max_value, 0, {}};
  const auto keep_first = [&](Heap heap) {
    profile.max_value_heap = heap;
    return false;
  };
  PeriodicSource values(held, repeat.value_or(Repeat{1, end, 0}));
  if (stats.first_heap.empty()) {
    values.find(stats.max_value, 0, end, keep_first);
  } else {
    profile.max_value_heap = stats.first_heap.back();
  }
  const Game& game = problem().game();
  if (ParityTally::is_for(game, Kind::value, stats))
    profile.sparse = ParityTally::of_range(values, 0, end).sparse_space(game.code(), sequence_.depth());
  return profile;
}

Stats Sweep::count() {
  counts_ = true;
  if (problem().game().splits() && !sequence_.derives_outcomes()) by_parity_.emplace();
  ends_at_proof_ = problem().last > kLastDigestedHeap && job_.options().use_period;
  period_counts_ = sequence_.plan().is_closed_form();
  if (!is_done()) resume({});
  Stats stats;
  saving_on_failure([&] { stats = count_values(); });
  return stats;
}

Stats Sweep::count_values() {
  const Game& game = problem().game();
  const bool closed_form = sequence_.plan().is_closed_form();
  if (!closed_form || !ends_at_proof_) {
    run();
    if (ends_at_proof_ && game.has_criterion()) sequence_.conclude();
  }

  const bool period_answered = ends_at_proof_ && (closed_form || sequence_.repeat());
  if (closed_form) {
    tally_ = Tally::of_staircase(Staircase::of(game, problem().kind).value(), end_);
  } else if (period_counts_ || period_answered) {
    tally_ = Tally::of_period(sequence_.answers(), sequence_.answer_repeat().value(), end_);
  }
  Stats stats = tally_.stats(problem().last);
  if (ParityTally::is_for(game, sequence_.plan().kind(), stats)) {
    if (period_counts_ || period_answered)
      by_parity_ = ParityTally::of_period(sequence_.values(), *sequence_.repeat(), end_);
    stats.sparse = by_parity_->sparse_space(game.code(), sequence_.depth());
  }
  digest_.add(hashes_);
  if (!period_answered) stats.digest = to_hex(digest_.result());
  return stats;
}

Sweep::Stored Sweep::store(Heap least, const Earlier& earlier) {
  keeps_blocks_ = true;
  ends_at_proof_ = least < end_;
  // Stored outcomes can't restart a kernel of values.
  resume(sequence_.derives_outcomes() ? Earlier{} : earlier);
  Stored stored{{}, end_};
  saving_on_failure([&] {
    run();
    stored.period = sequence_.conclude();
    if (reports_) job_.add_restored(end_ - reported_);
    if (!ends_at_proof_ || !sequence_.repeat()) return;
    stored.heaps = std::max(least, sequence_.answer_repeat()->end());
    store_up_to(stored.heaps);
  });
  digest_.add(hashes_);
  stored.digest = digest_.result();
  stored.width = std::ranges::max(widths_);
  if (!sequence_.derives_outcomes()) stored.depth = std::max(sequence_.depth(), earlier.depth);
  stored.origin = origin_;
  return stored;
}

// The blocks written may stop short of `heaps`, or pass it. The last one must end there.
void Sweep::store_up_to(Heap heaps) {
  save();  // The proof's heaps, in case this is cut short.
  const std::size_t kept = std::min(next_, heaps) / kBlockHeaps;
  hashes_.resize(kept);
  widths_.resize(kept);
  partial_.clear();
  next_ = saved_block_heaps_ = kept * kBlockHeaps;
  reported_ = saved_heaps_;
  end_ = heaps;
  ends_at_proof_ = reports_ = false;
  own_prefix_ = std::make_unique<PeriodicSource>(sequence_.values(), sequence_.repeat().value());
  prefix_ = own_prefix_.get();
  prefix_end_ = heaps;
  run();
}

bool Sweep::is_done() const { return next_ == end_ || (ends_at_proof_ && sequence_.repeat()); }

// Only after some work, so that even the shortest interval or time limit makes headway.
bool Sweep::should_pause() {
  if (reached() == paused_at_) return false;
  if (job_.must_stop() || job_.save_is_due(saved_at_)) return true;
  return counts_ && !keeps_blocks_ && next_ >= paused_at_ + kMaxPendingHashes() * kBlockHeaps;
}

void Sweep::report_progress(Heap heaps) {
  if (heaps <= reported_) return;
  job_.note_work();
  if (reports_) job_.add_progress(heaps - reported_);
  reported_ = heaps;
}

void Sweep::run() {
  while (!is_done()) {
    paused_at_ = reached();
    if (counts_ || keeps_blocks_) {
      stream();
    } else {
      skim();
    }
    if (is_done()) return;
    save();
    job_.throw_if_stopped();
  }
}

// Where nothing needs the values.
void Sweep::skim() {
  while (!is_done() && !should_pause()) {
    sequence_.advance_to(block_end(), nullptr, Clock::now() + longest_stretch());
    next_ = sequence_.known();
    report_progress(next_);
    job_.keep_alive();
  }
}

void Sweep::stream() {
  BlockStages stages{[&](Block& block) { return fill(block); }, {}, [&](Block& block) { finish(block); }};
  if (keeps_blocks_) {
    stages.encode = [&](Block& block) {
      if (block.first >= saved_block_heaps_) block.record = SavedBlocks::encode(block);
    };
  }
  is_streaming_ = true;
  stream_blocks(end_ - next_ > kBlockHeaps ? problem().machine.threads : 1, stages);
  is_streaming_ = false;
  if (failure_) std::rethrow_exception(failure_);
}

bool Sweep::fill(Block& block) {
  if (is_done() || should_pause()) return false;
  try {
    if (!fill_partial()) return false;
  } catch (...) {
    failure_ = std::current_exception();
    // A step that was cut short may have left values that the sequence doesn't count.
    partial_.resize(std::min(reached(), std::max(sequence_.known(), next_)) - next_);
    return false;
  }
  turn_into_block(partial_, block);
  period_counts_ = period_counts_ || (sequence_.period_answers() && sequence_.repeat()->end() < end_ - next_);
  block.wants_tally = counts_ && !period_counts_;
  next_ += block.values.size();
  return true;
}

// Returns whether the block is whole, and false for a pause.
bool Sweep::fill_partial() {
  job_.keep_alive();
  const Heap end = block_end();
  if (reached() < prefix_end_)
    prefix_->append_to(partial_, reached(), std::min(end, prefix_end_) - reached());
  report_progress(reached());
  while (reached() < end) {
    sequence_.advance_to(end, &partial_, Clock::now() + longest_stretch());
    report_progress(reached());
    if (reached() < end && should_pause()) return false;
  }
  return true;
}

// Takes `values`, which begin at next_, and leaves it empty.
void Sweep::turn_into_block(Values& values, Block& block) const {
  block.first = next_;
  std::swap(block.values, values);
  if (problem().game().is_code()) block.depth = sequence_.depth();
  if (sequence_.derives_outcomes()) block.origin = std::exchange(block.values, outcomes_of(block.values));
}

void Sweep::finish(Block& block) {
  hashes_.push_back(block.hash);
  tally_.add(block.tally);
  if (by_parity_ && block.wants_tally) by_parity_->add(block.first, block.values);
  if (block.record.empty()) return;
  widths_.push_back(static_cast<std::uint8_t>(block.values.width()));
  if (holds_back_block_) {
    held_back_ = std::move(block.record);
  } else {
    job_.journal()->append({Tag::block, item_, block.first / kBlockHeaps}, block.record);
  }
}

}  // namespace sgtab
