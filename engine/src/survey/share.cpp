// The deal is arithmetic, so no list of units is ever held. Its constants decide which rules a checkpoint's
// units and a shard's file hold, so they must not change.
#include "survey/share.hpp"

#include <bit>

#include "run/units.hpp"

namespace sgtab {
namespace {

// Large units keep the vectors of the later rounds full; many units keep shards and ranks level.
std::uint64_t unit_size_for(const Numbering& family, const Shard& shard) {
  const std::uint64_t units_per_shard = family.is_bulk() ? 64 : 1024;
  const std::uint64_t largest_unit = family.is_bulk() ? 65536 : 16384;
  const std::uint64_t units = units_per_shard * shard.count;
  return std::clamp<std::uint64_t>(std::bit_floor(family.size() / units + 1), 1, largest_unit);
}

}  // namespace

Share::Share(const Numbering& family, const Shard& shard) : family_size_(family.size()), shard_(shard) {
  check_shard(shard);
  unit_size_ = unit_size_for(family, shard);
  units_ = ceil_div(ceil_div(family_size_, unit_size_), shard.count);
  // The last round of the deal may run out before this shard's turn.
  if (first_rule(units_ - 1) >= family_size_) --units_;
}

// Which unit of each round a shard gets is scrambled, because a unit's number is part of its sets' moves, and
// so of their cost.
std::uint64_t Share::first_rule(std::uint64_t unit) const {
  constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  constexpr std::uint64_t kMixer = 0xBF58'476D'1CE4'E5B9;
  const std::uint64_t spread = (unit + 1) * kGoldenRatio;
  const std::uint64_t turn = ((spread ^ (spread >> 31)) * kMixer) >> 32;
  return (unit * shard_.count + (shard_.index + turn) % shard_.count) * unit_size_;
}

std::size_t Share::size(std::uint64_t unit) const {
  return std::min(unit_size_, family_size_ - first_rule(unit));
}

std::uint64_t Share::rules() const { return units_ == 0 ? 0 : (units_ - 1) * unit_size_ + size(units_ - 1); }

}  // namespace sgtab
