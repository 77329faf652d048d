#pragma once

#include <string>
#include <vector>

#include "games/moves/named_sets.hpp"

namespace sgtab {

constexpr Heap kMaxMove = (Heap{1} << 63) - 1;

/// The amounts first..last, both included.
struct Range {
  Heap first;
  Heap last;
  friend auto operator<=>(const Range&, const Range&) = default;
};

/// A union of ranges and named sets.
class MoveSet {
 public:
  MoveSet() = default;
  MoveSet(std::vector<Range> ranges, std::vector<NamedSet> named);

  /// Sorted, and neither overlapping nor touching. The named sets are apart.
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  [[nodiscard]] bool is_finite() const { return named_.empty(); }
  /// Of the ranges; 0 if there are none.
  [[nodiscard]] Heap largest() const { return ranges_.empty() ? 0 : ranges_.back().last; }
  [[nodiscard]] std::string text() const;

  /// Whether its sorted members come first lexicographically. Named sets are left out.
  [[nodiscard]] bool precedes(const MoveSet& other) const;

  /// The amounts from 1 to 2^64-1 that a finite set lacks.
  [[nodiscard]] MoveSet complement() const;

  /// Visits the members up to `last`, in no order and some maybe twice, without holding them.
  void for_each(Heap last, const std::function<void(Heap)>& visit) const;
  /// The members up to `last`, sorted: one by one, or as ranges.
  [[nodiscard]] std::vector<Heap> list(Heap last) const;
  [[nodiscard]] std::vector<Range> runs(Heap last) const;
  /// At least the sizes of list() and runs().
  [[nodiscard]] double count_bound(Heap last) const;
  [[nodiscard]] double run_bound(Heap last) const;

 private:
  std::vector<Range> ranges_;
  std::vector<NamedSet> named_;
};

}  // namespace sgtab
