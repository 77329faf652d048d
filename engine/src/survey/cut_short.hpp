// Rules that a survey couldn't take as far as its limit. They are few, so they are listed apart from the
// rows.
#pragma once

#include <span>

#include "base/bytes.hpp"
#include "sgtab/survey.hpp"

namespace sgtab {

/// Each list here is sorted by number.
using CutList = std::vector<CutShort>;

std::optional<CutShort> find_cut(const CutList& list, std::uint64_t number);
/// Replaces any entry of the same number.
void add_cut(CutList& list, const CutShort& cut);

/// How far every unresolved rule was examined, if all those that aren't listed reached `limit`.
Heap limit_reached(Heap limit, const CutList& list);

Bytes encode_cut(const CutShort& cut);
CutShort decode_cut(ByteReader in);

}  // namespace sgtab
