// What a Sweep saves, and how it goes on from there.
//
// A run that holds all its values saves them, as blocks. A sliding one saves its state, and the hashes of the
// blocks that it has dropped. A closed form needs only those hashes. The next run may have another kernel,
// and so another of these ways: it takes whichever got furthest.

#include <utility>

#include "period/criteria.hpp"
#include "table/sweep.hpp"

namespace sgtab {
namespace {

/// A game's values from heap 0 on, by the kernel that suits it best.
class Recomputed final : public ValueSource {
 public:
  explicit Recomputed(const Problem& problem)
      : plan_(problem.rule, problem.kind, problem.last, problem.machine, ""),
        none_(plan_.problem().kept(), false),
        replay_(plan_, none_) {
    plan_.keep_alive_by(problem.keep_alive);
  }

  void append_to(Values& out, Heap first, std::size_t count) override {
    replay_.append_to(out, first, count);
  }

 private:
  Plan plan_;
  Snapshots none_;
  Replay replay_;
};

}  // namespace

void Sweep::saving_on_failure(const std::function<void()>& work) {
  const auto save_what_is_known = [&] {
    if (job_.journal() == nullptr || is_streaming_) return;
    if (!counts_ && !keeps_blocks_) next_ = sequence_.known();
    report_progress(reached());
    save();
  };
  try {
    work();
  } catch (const Error& error) {
    if (error.fault() == Fault::stopped || error.fault() == Fault::limit) save_what_is_known();
    throw;
  } catch (const std::bad_alloc&) {
    save_what_is_known();
    throw;
  }
}

void Sweep::save() {
  Journal* const journal = job_.journal();
  if (journal != nullptr && !keeps_blocks_ && !hashes_.empty()) {
    const Heap first_block = ceil_div(next_, kBlockHeaps) - hashes_.size();
    journal->append({Tag::hashes, item_, first_block}, ByteWriter(hashes_).bytes());
  }
  if (journal != nullptr && reached() > saved_heaps_) {
    if (keeps_blocks_) {
      save_blocks();
    } else if (problem().slides) {
      save_state();
    }
    saved_heaps_ = reached();
  }
  if (journal != nullptr && job_.save_is_due(saved_at_)) job_.commit_soon();
  saved_at_ = Clock::now();
  if (keeps_blocks_) return;
  digest_.add(hashes_);
  hashes_.clear();
}

// The whole blocks are in the journal already.
void Sweep::save_blocks() {
  Journal& journal = *job_.journal();
  if (!held_back_.empty()) journal.append({Tag::block, item_}, held_back_);
  if (partial_.size() > 0) {
    Values copy = partial_;
    Block block;
    turn_into_block(copy, block);
    block.hash = hash_bytes(block.values.bytes());
    journal.append({Tag::block, item_, next_ / kBlockHeaps}, SavedBlocks::encode(block));
  }
  if (const Bytes memo = sequence_.memo(); !memo.empty()) journal.append({Tag::memo, item_}, memo);
}

void Sweep::save_state() {
  if (reached() != sequence_.known()) return;  // Earlier values are still being counted.
  ByteWriter out;
  sequence_.save(out);
  tally_.save(out);
  out.put(period_counts_);
  if (by_parity_) by_parity_->save(out);
  out.put(partial_);
  // A run with other memory can't use a code's state, and mustn't replace it.
  const Heap part = problem().game().is_code() ? problem().kept() : 0;
  job_.journal()->append({Tag::state, item_, part}, out.bytes());
}

void Sweep::resume(const Earlier& earlier) {
  if (job_.journal() == nullptr) return;
  auto blocks = std::make_unique<SavedBlocks>(*job_.journal(), item_);
  SavedBlocks::Run saved = sound_blocks(*blocks);
  own_prefix_ = std::move(blocks);
  if (keeps_blocks_ || !resume_from_state(saved.heaps)) resume_from_values(std::move(saved), earlier);
  reported_ = std::max(reported_, saved_heaps_);
  if (reports_) job_.add_restored(reported_);
}

// Wrong outcomes are certain enough to start again. An octal game's fault is one of 0.1.0, whose checkpoints
// look like the sound ones of 0.1.1, so its run goes on, and its table carries the warning.
SavedBlocks::Run Sweep::sound_blocks(SavedBlocks& blocks) {
  SavedBlocks::Run run = blocks.first_run(end_, true, problem().keep_alive);
  Interruptible values(blocks, problem().keep_alive);
  origin_.fault =
      known_fault({problem().game(), problem().kind, run.unmarked_heaps, run.unmarked_depth, &values});
  if (origin_.fault == KnownFault::far_outcomes) {
    run = blocks.first_run(end_, false, problem().keep_alive);
    origin_.fault = KnownFault::none;
  }
  origin_.made_by = run.made_by;
  return run;
}

void Sweep::resume_from_values(SavedBlocks::Run saved, const Earlier& earlier) {
  Journal& journal = *job_.journal();
  saved_heaps_ = saved.heaps;
  saved_block_heaps_ = saved.hashes.size() * kBlockHeaps;
  // For statistics, the saved blocks go through the pipeline again to be counted.
  if (!counts_) next_ = keeps_blocks_ ? saved_block_heaps_ : saved.heaps;
  if (!counts_ && keeps_blocks_) {
    hashes_ = std::move(saved.hashes);
    widths_ = std::move(saved.widths);
  }

  prefix_ = own_prefix_.get();
  prefix_end_ = saved.heaps;
  if (earlier.heaps > prefix_end_) {
    prefix_ = earlier.values;
    prefix_end_ = earlier.heaps;
    origin_.made_by = std::min(origin_.made_by, earlier.made_by);
    journal.append({Tag::origin, item_}, ByteWriter(origin_.made_by).bytes());
  } else if (const Heap passed = heaps_not_kept(); passed > prefix_end_) {
    own_prefix_ = std::make_unique<Recomputed>(problem());
    prefix_ = own_prefix_.get();
    prefix_end_ = reported_ = passed;
    if (!counts_ && !keeps_blocks_) next_ = passed;
  }
  for (const Record& record : journal.records(Tag::origin, item_))
    origin_.made_by = std::min(origin_.made_by, journal.read(record).get<Version>());

  Start start{prefix_end_, prefix_, nullptr, std::max(saved.depth, earlier.depth)};
  for (const Record& record : journal.records(Tag::memo, item_)) start.memo = journal.read(record).rest();
  sequence_.resume(std::move(start));
}

// Returns false, and changes nothing, unless this plan can take up a state that has `least` heaps.
bool Sweep::resume_from_state(Heap least) {
  const Journal& journal = *job_.journal();
  Heap heaps = 0;
  const Record* state = nullptr;
  if (sequence_.plan().is_closed_form()) heaps = hashed_heaps();
  for (const Record& record : journal.records(Tag::state, item_)) {
    if (!sequence_.can_restore(journal.read(record))) continue;
    state = &record;
    heaps = sequence_.heaps_in_state(journal.read(record));
  }
  if (heaps == 0 || heaps < least || heaps > end_ || (state != nullptr && heaps < heaps_not_kept()))
    return false;

  if (state == nullptr) {
    sequence_.resume({heaps});
  } else {
    ByteReader in = journal.read(*state);
    sequence_.restore(in);
    tally_.restore(in);
    in.read(period_counts_);
    if (by_parity_) by_parity_->restore(in);
    if (in.has_more()) in.read(partial_);
  }
  saved_heaps_ = heaps;
  next_ = heaps - partial_.size();
  if (!counts_) return true;
  const Heap blocks = ceil_div(next_, kBlockHeaps);
  if (read_hashes(blocks, [&](std::span<const Hash> hashes) { digest_.add(hashes); }) != blocks)
    fail(Fault::file, "the checkpoint '{}' lacks part of the digest", journal.path().string());
  return true;
}

// How far another kernel got without keeping the values. They are quick to compute again, but for a code's.
Heap Sweep::heaps_not_kept() const {
  if (problem().game().is_code()) return 0;
  const Journal& journal = *job_.journal();
  Heap heaps = closed_form_repeat(problem()) ? hashed_heaps() : 0;
  for (const Record& record : journal.records(Tag::state, item_))
    heaps = std::max(heaps, sequence_.heaps_in_state(journal.read(record)));
  return std::min(heaps, end_);
}

Heap Sweep::hashed_heaps() const {
  return std::min(end_, kBlockHeaps * read_hashes(kNoLimit, [](std::span<const Hash>) {}));
}

// Runs of hashes may overlap, where a kill came between one and its state.
Heap Sweep::read_hashes(Heap most, const std::function<void(std::span<const Hash>)>& take) const {
  const Journal& journal = *job_.journal();
  Heap taken = 0;
  for (const Record& record : journal.records(Tag::hashes, item_)) {
    const auto hashes = journal.read(record).get<std::vector<Hash>>();
    const Heap end = std::min(record.key.part + hashes.size(), most);
    if (record.key.part > taken || end <= taken) continue;
    take(std::span(hashes).subspan(taken - record.key.part, end - taken));
    taken = end;
  }
  return taken;
}

}  // namespace sgtab
