// What earlier runs of one sweep have left in the journal.
//
// A run that holds all its values saves them, as blocks. A sliding one saves its state, and the hashes of the
// blocks that it has dropped. A closed form needs only those hashes. The next run may have another kernel,
// and so another of these ways: it takes whichever got furthest.
#pragma once

#include "table/origin.hpp"
#include "table/saved_blocks.hpp"
#include "table/sequence.hpp"

namespace sgtab {

/// Whether a sweep writes such records, under its item.
constexpr bool belongs_to_sweep(Tag tag) {
  return tag == Tag::block || tag == Tag::hashes || tag == Tag::state || tag == Tag::origin ||
         tag == Tag::memo;
}

class SavedSweep {
 public:
  /// `plan` is the new run's, and must outlive this.
  SavedSweep(const Journal& journal, std::uint64_t item, const Plan& plan);

  /// The blocks that can be built on, and their values.
  [[nodiscard]] const SavedBlocks::Run& blocks() const { return sound_; }
  [[nodiscard]] ValueSource& values() { return blocks_; }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  /// As Start::memo.
  [[nodiscard]] Bytes memo() const;

  struct State {
    Heap heaps = 0;
    const Record* record = nullptr;  ///< Null for a closed form.
  };
  /// One that this plan can take up, unless another way of saving got further.
  [[nodiscard]] std::optional<State> furthest_state() const;
  /// The hashes of the first blocks. Throws Fault::file if some are missing.
  void read_hashes(Heap blocks, const std::function<void(std::span<const Hash>)>& take) const;

  /// How far another kernel got without keeping the values, if they are quick to compute again. Else 0.
  [[nodiscard]] Heap heaps_not_kept() const;
  /// Those values.
  [[nodiscard]] ValueSource& recomputed();

 private:
  [[nodiscard]] const Problem& problem() const { return plan_.problem(); }
  [[nodiscard]] Heap end() const { return problem().last + 1; }
  [[nodiscard]] Heap hashed_heaps() const;
  /// Gives those of at most so many blocks, and returns how many there were.
  Heap visit_hashes(Heap most, const std::function<void(std::span<const Hash>)>& take) const;

  const Journal& journal_;
  std::uint64_t item_;
  const Plan& plan_;
  SavedBlocks blocks_;
  SavedBlocks::Run sound_;
  Origin origin_;
  std::unique_ptr<ValueSource> recomputed_;
};

}  // namespace sgtab
