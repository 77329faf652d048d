// How a family of rules is dealt out. A unit is a run of consecutively numbered rules, which is solved and
// saved as one. A shard is one of `count` separate runs of the program, and gets one of every `count`
// consecutive units. The deal depends on the family and the shard alone, so that a run can go on with other
// threads or ranks.
//
// A family of 12 rules has units of one rule, and three shards get these:
//
//     its unit   0  1  2   3
//     shard 0    0  4  6  10
//     shard 1    1  5  7  11
//     shard 2    2  3  8   9
#pragma once

#include "games/numbering.hpp"

namespace sgtab {

/// One shard's units, which it numbers from 0.
class Share {
 public:
  Share(const Numbering& family, const Shard& shard);

  [[nodiscard]] std::uint64_t units() const { return units_; }
  [[nodiscard]] std::uint64_t rules() const;
  [[nodiscard]] std::uint64_t first_rule(std::uint64_t unit) const;
  [[nodiscard]] std::size_t size(std::uint64_t unit) const;
  /// The unit that holds one of this shard's rules.
  [[nodiscard]] std::uint64_t unit_of(std::uint64_t number) const {
    return number / unit_size_ / shard_.count;
  }

 private:
  std::uint64_t family_size_;
  Shard shard_;
  std::uint64_t unit_size_;
  std::uint64_t units_;
};

}  // namespace sgtab
