// Reads a sweep's records, and judges which of them can be built on.

#include "table/saved_sweep.hpp"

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

// Wrong outcomes are certain enough to start again. An octal game's fault is one of 0.1.0, whose checkpoints
// look like the sound ones of 0.1.1, so its run goes on, and its table carries the warning.
SavedSweep::SavedSweep(const Journal& journal, std::uint64_t item, const Plan& plan)
    : journal_(journal), item_(item), plan_(plan), blocks_(journal, item) {
  sound_ = blocks_.first_run(end(), true, problem().keep_alive);
  Interruptible values(blocks_, problem().keep_alive);
  origin_.fault =
      known_fault({problem().game(), problem().kind, sound_.unmarked_heaps, sound_.unmarked_depth, &values});
  if (origin_.fault == KnownFault::far_outcomes) {
    sound_ = blocks_.first_run(end(), false, problem().keep_alive);
    origin_.fault = KnownFault::none;
  }
  origin_.made_by = sound_.made_by;
  for (const Record& record : journal.records(Tag::origin, item))
    origin_.made_by = std::min(origin_.made_by, journal.read(record).get<Version>());
}

Bytes SavedSweep::memo() const {
  const std::span<const Record> records = journal_.records(Tag::memo, item_);
  return records.empty() ? Bytes() : journal_.read(records.back()).rest();
}

std::optional<SavedSweep::State> SavedSweep::furthest_state() const {
  State state;
  if (plan_.is_closed_form()) state.heaps = hashed_heaps();
  for (const Record& record : journal_.records(Tag::state, item_)) {
    if (!problem().slides) break;
    const Sequence::SavedState saved = Sequence::peek(problem().game(), journal_.read(record));
    if (saved.ends_kept == problem().ends_kept) state = {saved.known, &record};
  }
  const Heap others = std::max(sound_.heaps, state.record != nullptr ? heaps_not_kept() : 0);
  if (state.heaps == 0 || state.heaps < others || state.heaps > end()) return {};
  return state;
}

Heap SavedSweep::heaps_not_kept() const {
  const Game& game = problem().game();
  if (!game.traits().window) return 0;
  Heap heaps = closed_form_repeat(game, problem().kind) ? hashed_heaps() : 0;
  for (const Record& record : journal_.records(Tag::state, item_))
    heaps = std::max(heaps, Sequence::peek(game, journal_.read(record)).known);
  return std::min(heaps, end());
}

ValueSource& SavedSweep::recomputed() {
  if (!recomputed_) recomputed_ = std::make_unique<Recomputed>(problem());
  return *recomputed_;
}

void SavedSweep::read_hashes(Heap blocks, const std::function<void(std::span<const Hash>)>& take) const {
  if (visit_hashes(blocks, take) != blocks)
    fail(Fault::file, "the checkpoint '{}' lacks part of the digest", journal_.path().string());
}

Heap SavedSweep::hashed_heaps() const {
  return std::min(end(), kBlockHeaps * visit_hashes(kNoLimit, [](std::span<const Hash>) {}));
}

// Runs of hashes may overlap, where a kill came between one and its state.
Heap SavedSweep::visit_hashes(Heap most, const std::function<void(std::span<const Hash>)>& take) const {
  Heap taken = 0;
  for (const Record& record : journal_.records(Tag::hashes, item_)) {
    const auto hashes = journal_.read(record).get<std::vector<Hash>>();
    const Heap first = record.key.part;
    const Heap last = std::min(first + hashes.size(), most);
    if (first > taken || last <= taken) continue;
    take(std::span(hashes).subspan(taken - first, last - taken));
    taken = last;
  }
  return taken;
}

}  // namespace sgtab
