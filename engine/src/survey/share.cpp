#include "survey/share.hpp"

#include <bit>

#include "run/units.hpp"

namespace sgtab {
namespace {

// Large units keep the vectors of the later rounds full; many units keep shards and ranks level.
std::uint64_t unit_size_for(const Numbering& family, const Shard& shard) {
  const std::uint64_t units = (family.is_bulk() ? 64 : 1024) * std::uint64_t{shard.count};
  return std::clamp<std::uint64_t>(std::bit_floor(family.size() / units + 1), 1,
                                   family.is_bulk() ? 65536 : 16384);
}

}  // namespace

Share::Share(const Numbering& family, const Shard& shard) : family_size_(family.size()), shard_(shard) {
  check_shard(shard);
  unit_size_ = unit_size_for(family, shard);
  units_ = ceil_div(ceil_div(family_size_, unit_size_), shard.count);
  if (first_rule(units_ - 1) >= family_size_) --units_;
}

// Each shard gets one of every `count` consecutive units. Which one is scrambled, because a unit's number is
// part of its sets' moves, and so of their cost.
std::uint64_t Share::first_rule(std::uint64_t unit) const {
  std::uint64_t turn = (unit + 1) * 0x9E37'79B9'7F4A'7C15;
  turn = (turn ^ turn >> 31) * 0xBF58'476D'1CE4'E5B9 >> 32;
  return (unit * shard_.count + (shard_.index + turn) % shard_.count) * unit_size_;
}

std::size_t Share::size(std::uint64_t unit) const {
  return std::min(unit_size_, family_size_ - first_rule(unit));
}

std::uint64_t Share::rules() const { return units_ == 0 ? 0 : (units_ - 1) * unit_size_ + size(units_ - 1); }

}  // namespace sgtab
