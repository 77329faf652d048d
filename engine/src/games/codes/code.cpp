// A code's text is its digits, not its name: `kayles` is written 0.77. Only Couples has no code.

#include "games/codes/code.hpp"

#include <bit>

namespace sgtab {

std::string Code::text() const {
  if (splits != Splits::all) return splits == Splits::unequal ? "4!.0" : "couples";
  const auto written = [](const Digits& run) {
    std::string text;
    for (const std::uint8_t digit : run) text += "0123456789ABCDEF"[digit];
    return text;
  };
  std::string head = written(digits);
  head.insert(1, ".");
  if (!tail.empty()) return head + '[' + written(tail) + ']';
  return digits.size() == 1 ? head + '0' : head;
}

std::vector<Heap> Code::places_with(unsigned bit) const {
  std::vector<Heap> places;
  for (Heap place = 0; place < digits.size(); ++place) {
    if ((digits[place] & bit) != 0) places.push_back(place);
  }
  return places;
}

unsigned Code::most_heaps() const {
  unsigned bits = kOneHeap;
  for (Heap place = 0; place <= last_place(); ++place) bits |= digit(place);
  return static_cast<unsigned>(std::bit_width(bits)) - 1;
}

}  // namespace sgtab
