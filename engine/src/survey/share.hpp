#pragma once

#include "games/numbering.hpp"

namespace sgtab {

/// How a family is cut into units, and which of them a shard gets. It depends on nothing else, so that a run
/// can go on with other threads or ranks.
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
