// Runs one game over its plan's whole range, for its period, its statistics or its blocks.
//
// The values pass through a block at a time. With a journal, the sweep pauses now and then to save them, even
// within a block, and saves too if it is stopped or runs out of memory. sweep_saving.cpp has that side.
#pragma once

#include <exception>

#include "sgtab/survey.hpp"
#include "table/block_stream.hpp"
#include "table/origin.hpp"
#include "table/parity_tally.hpp"
#include "table/saved_blocks.hpp"
#include "table/sequence.hpp"

namespace sgtab {

/// Whether a sweep writes such records, under its item.
constexpr bool belongs_to_sweep(Tag tag) {
  return tag == Tag::block || tag == Tag::hashes || tag == Tag::state || tag == Tag::origin ||
         tag == Tag::memo;
}

/// Each object serves one call. In the job's journal, its records are those of `item`.
class Sweep {
 public:
  struct Stored {
    Period period;
    Heap heaps = 0;
    unsigned width = 1;
    Hash digest{};
    Heap depth = 0;
    Origin origin{};
  };
  /// The first values of the table, from a file. No known fault may have touched them.
  struct Earlier {
    ValueSource* values = nullptr;
    Heap heaps = 0;
    Heap depth = 0;
    Version made_by{};
  };

  Sweep(const Plan& plan, Sequence::Periods periods, Job& job, std::uint64_t item = 0);

  Period find_period();
  /// After find_period(), for a code.
  Profile profile(const Period& period);
  Stats count();
  /// Writes the blocks to the journal. With a proved period they stop at `least` heaps, or at the end of its
  /// first lap if that is later.
  Stored store(Heap least, const Earlier& earlier);

  [[nodiscard]] std::string_view kernel_name() const { return sequence_.kernel_name(); }
  /// As Sequence::examined(), also after a failure.
  [[nodiscard]] Heap examined() const { return sequence_.examined(); }

 private:
  [[nodiscard]] const Problem& problem() const { return sequence_.plan().problem(); }
  /// The heap after the last whose value the sweep has.
  [[nodiscard]] Heap reached() const { return next_ + partial_.size(); }
  [[nodiscard]] Heap block_end() const {
    return next_ + std::min(kBlockHeaps - next_ % kBlockHeaps, end_ - next_);
  }

  Profile profile_of_values(const Period& period);
  Stats count_values();
  void store_up_to(Heap heaps);

  void run();
  void skim();
  void stream();
  bool fill(Block& block);
  bool fill_partial();
  void turn_into_block(Values& values, Block& block) const;
  void finish(Block& block);
  [[nodiscard]] bool is_done() const;
  bool should_pause();
  void report_progress(Heap heaps);

  // In sweep_saving.cpp.
  void saving_on_failure(const std::function<void()>& work);
  void save();
  void save_blocks();
  void save_state();
  void resume(const Earlier& earlier);
  SavedBlocks::Run sound_blocks(SavedBlocks& blocks);
  void resume_from_values(SavedBlocks::Run saved, const Earlier& earlier);
  bool resume_from_state(Heap least);
  [[nodiscard]] Heap heaps_not_kept() const;
  [[nodiscard]] Heap hashed_heaps() const;
  /// Gives the saved hashes of the first blocks, at most so many, in order. Returns how many there were.
  Heap read_hashes(Heap most, const std::function<void(std::span<const Hash>)>& take) const;

  Sequence sequence_;
  Job& job_;
  std::uint64_t item_;
  Heap end_;
  bool reports_;  // A survey counts its progress in rules.

  bool counts_ = false;
  bool keeps_blocks_ = false;
  bool ends_at_proof_ = false;

  Heap next_ = 0;   // The first heap that no block has taken.
  Values partial_;  // From there on, short of a block.
  Heap reported_ = 0;
  Heap paused_at_ = 0;
  std::exception_ptr failure_;  // Of filling, held while the blocks before it are finished.
  bool is_streaming_ = false;   // Blocks are under way, so that the tallies lag behind.

  ValueSource* prefix_ = nullptr;  // Holds the heaps before prefix_end_, which need no computing.
  Heap prefix_end_ = 0;
  std::unique_ptr<ValueSource> own_prefix_;
  Origin origin_{Version::current()};

  Heap saved_block_heaps_ = 0;  // Those of the whole blocks that the journal had already.
  Heap saved_heaps_ = 0;        // Those that the next run could go on from.
  Clock::time_point saved_at_ = Clock::now();
  bool holds_back_block_ = false;  // A search of one block is saved only if it is cut short.
  Bytes held_back_;

  Tally tally_;
  std::optional<ParityTally> by_parity_;
  bool period_counts_ = false;
  std::vector<std::uint8_t> widths_;  // Of the blocks kept.
  Digest digest_;
  std::vector<Hash> hashes_;  // Not yet in the digest.
};

}  // namespace sgtab
