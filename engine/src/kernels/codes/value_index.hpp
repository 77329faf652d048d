// The heaps of an octal game in both forms that a split needs: lists of the first heaps, and for each value
// a *row* with a bit for each of the latest. A listed heap and a shifted row give a split for a whole block;
// far_marks.hpp has an example. The rare heaps have one list, and each value a list of its own, for
// witnesses.
#pragma once

#include <vector>

#include "base/memory.hpp"
#include "kernels/codes/routines.hpp"

namespace sgtab {

/// Heaps in rising order, by their residue modulo 8: those of one list shift a row by the same few bits.
using PartLists = std::array<std::vector<Part>, 8>;

class ValueIndex {
 public:
  /// Lists only heaps before `reach`, and keeps the bits of as many. `values` is a multiple of 64 past all.
  ValueIndex(std::size_t values, Heap reach);
  /// In bytes, roughly, for each heap of the reach.
  static double memory_per_heap(std::size_t values) { return 16 + 1.5 * static_cast<double>(values) / 8; }

  [[nodiscard]] std::size_t values() const { return counts_.size(); }
  [[nodiscard]] Heap reach() const { return reach_; }
  /// How far back from the next heap the bits must be added.
  [[nodiscard]] Heap history() const { return reach_ + kMargin; }

  /// Heap 0 is no part of a split, and is never added. `first` rises from call to call.
  void add_bits(Heap first, std::span<const Nimber> values);
  void list_rare(Heap heap, Nimber value);
  /// Lists those of the first heaps that earlier calls didn't.
  void list_witnesses(std::span<const Nimber> first_values);
  /// Ranks the values that have bits by how many they have.
  void rank_values();

  [[nodiscard]] const PartLists& rare() const { return rare_; }
  [[nodiscard]] const PartLists& witnesses(std::size_t value) const { return witnesses_[value]; }
  /// The commonest first.
  [[nodiscard]] const std::vector<Nimber>& ranking() const { return ranking_; }

  /// For each value below the next power of two.
  [[nodiscard]] const std::uint8_t* const* rows() const { return rows_.data(); }
  /// Of a heap in its row. The heap may be a little below 0, modulo 2^64.
  [[nodiscard]] std::size_t bit_of(Heap heap) const { return heap + kMargin - origin_; }

 private:
  /// A block's splits may reach this far past either end of the bits: by two blocks, and a code's length.
  static constexpr Heap kMargin = 4096;

  void slide_to(Heap end);

  Heap reach_;
  Heap capacity_;
  std::size_t row_bytes_;
  Heap origin_ = 0;
  Buffer<std::uint8_t> bits_;
  std::vector<const std::uint8_t*> rows_;  // Values with no bits share one row, which stays in the cache.
  std::vector<std::uint64_t> counts_;
  std::vector<Nimber> ranking_;
  PartLists rare_;
  std::vector<PartLists> witnesses_;
  Heap witnesses_end_ = 1;
};

}  // namespace sgtab
