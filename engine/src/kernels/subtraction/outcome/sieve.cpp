// A mark is a plain store of a byte, which unlike setting a bit reads nothing; the bytes are packed at the
// end. Heaps are listed in 32 bits, and sums that wrap round still give the right place within a segment.

#include "kernels/subtraction/outcome/sieve.hpp"

#include <cstring>

#include "kernels/subtraction/shifted_bits.hpp"

namespace sgtab {

void LosingList::extend(const std::uint64_t* losing, Heap end) {
  for (Heap first = (before_.size() - 1) * kGranule; first < end; first += kGranule) {
    for (Heap base = first; base < first + kGranule; base += 64) {
      for_each_bit(losing[base / 64], [&](unsigned bit) { heaps_.push_back(low_half(base + bit)); });
    }
    before_.push_back(heaps_.size());
  }
}

void LosingList::mark(Heap first, std::size_t count, Moves moves, std::uint64_t* winning) const {
  constexpr std::size_t kLookAhead = 8;
  // Whole granules are marked, so that the inner loop compares nothing; the margins take the excess.
  std::vector<std::uint8_t> flags(count + 2 * kGranule);
  std::uint8_t* const flag = flags.data();
  const auto first_source = [&](Heap move) { return &before_[saturating_sub(first, move) / kGranule]; };
  for (std::size_t m = 0; m < moves.size(); ++m) {
    if (m + 2 * kLookAhead < moves.size()) {
      __builtin_prefetch(first_source(moves[m + 2 * kLookAhead]));
      __builtin_prefetch(heaps_.data() + *first_source(moves[m + kLookAhead]));
    }
    // Takes a listed heap to the flag of that heap plus the move, past the front margin.
    const std::uint32_t shift = -low_half(first - moves[m] - kGranule);
    const std::uint32_t* end = heaps_.data() + before_[ceil_div(first + count - moves[m], kGranule)];
#pragma GCC unroll 8
    for (const std::uint32_t* heap = heaps_.data() + *first_source(moves[m]); heap != end; ++heap) {
      flag[*heap + shift] = 1;
    }
  }
  for (std::size_t byte = 0; byte < count / 8; ++byte) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, flag + kGranule + 8 * byte, sizeof eight);
    reinterpret_cast<std::uint8_t*>(winning)[byte] = static_cast<std::uint8_t>(bytes_to_bits(eight));
  }
}

}  // namespace sgtab
