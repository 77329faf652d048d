// The list stays sorted, so that each row finds its entry by a binary search. In the journal each entry is a
// record of its own.
#include "survey/cut_short.hpp"

namespace sgtab {

std::optional<CutShort> find_cut(const CutList& list, std::uint64_t number) {
  const auto place = std::ranges::lower_bound(list, number, {}, &CutShort::number);
  return place != list.end() && place->number == number ? std::optional(*place) : std::nullopt;
}

void add_cut(CutList& list, const CutShort& cut) {
  const auto place = std::ranges::lower_bound(list, cut.number, {}, &CutShort::number);
  if (place != list.end() && place->number == cut.number) {
    *place = cut;
  } else {
    list.insert(place, cut);
  }
}

Heap limit_reached(Heap limit, const CutList& list) {
  for (const CutShort& cut : list) limit = std::min(limit, cut.heaps_examined);
  return limit;
}

Bytes encode_cut(const CutShort& cut) {
  return ByteWriter(cut.number, cut.rule, cut.heaps_examined, cut.reason).bytes();
}

CutShort decode_cut(ByteReader in) {
  CutShort cut;
  in.read(cut.number, cut.rule, cut.heaps_examined, cut.reason);
  return cut;
}

}  // namespace sgtab
