// Steps between values are taken modulo 2^64, so a fall is a key like any other. Keys are compared a block at
// a time, and only a block that differs is searched for the place.

#include "period/repeat.hpp"

namespace sgtab {

Values Keys::read(Heap first, std::size_t count) const {
  if (!arithmetic_) return values_->read(first, count);
  Values steps(8, count);
  values_->read(first, count + 1).visit([&](auto values) {
    steps.edit([&]<class T>(std::span<T> cells) {
      for (std::size_t i = 0; i < count; ++i)
        cells[i] = static_cast<T>(std::uint64_t{values[i + 1]} - values[i]);
    });
  });
  return steps;
}

std::uint64_t Keys::rise(Heap heap, Heap period) const {
  if (!arithmetic_) return 0;
  const std::uint64_t before = values_->at(heap);
  return values_->at(heap + period) - before;
}

Heap agree_from(const Keys& early, const Keys& late, Heap shift, Heap first, Heap end) {
  Heap agreed = first;
  for_each_block(first, end, [&](Heap from, std::size_t count) {
    visit_both(early.read(from, count), late.read(from + shift, count), [&](auto a, auto b) {
      if (std::ranges::equal(a, b)) return;
      const auto last_difference = std::mismatch(a.rbegin(), a.rend(), b.rbegin()).first;
      agreed = from + static_cast<Heap>(a.rend() - last_difference);
    });
  });
  return agreed;
}

}  // namespace sgtab
