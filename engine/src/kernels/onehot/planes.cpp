#include "kernels/onehot/planes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/onehot/planes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sgtab::HWY_NAMESPACE {
namespace {

using std::size_t;
using std::uint8_t;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void mark(const uint8_t* cells, Moves moves, size_t count, unsigned base, unsigned planes, bool /*complete*/,
          Plane* marks) {
  for (const Heap move : moves) {
    for (size_t i = 0; i < count; ++i) {
      const unsigned value = (cells - move)[i] - base;
      if (value < 8 * planes) marks[value / 8][i] |= static_cast<uint8_t>(1U << value % 8);
    }
  }
}

template <class Word>
void to_words(const Plane* marks, size_t count, const Word* in, Word* out) {
  for (size_t i = 0; i < count; ++i) {
    Word word = in == nullptr ? 0 : in[i];
    for (size_t p = 0; p < sizeof(Word); ++p) word |= Word{marks[p][i]} << 8 * p;
    out[i] = word;
  }
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<uint8_t, 32>;
using Vector = hn::Vec<Bytes>;
constexpr size_t kLanes = hn::MaxLanes(Bytes());

// Keeps 0..15 as shuffle indices, and makes every other byte select zero.
HWY_INLINE Vector only_low_nibbles(Vector bytes) {
  const Bytes d;
#if HWY_ARCH_X86
  return hn::SaturatedAdd(bytes, hn::Set(d, 0x70));  // x86 ignores bits 4 to 6 of an index.
#else
  return hn::IfThenElse(hn::Lt(bytes, hn::Set(d, 16)), bytes, hn::Set(d, 0x80));
#endif
}

template <size_t kPlanes, bool kComplete>
HWY_INLINE void mark_vector(Vector values, Vector low_bits, Vector high_bits, Vector* seen) {
#pragma GCC unroll 4
  for (size_t p = 0; p < kPlanes; p += 2) {
    // In the top group nothing is too large, and what is too small has gone negative already.
    const Vector index = kComplete && p + 2 >= kPlanes ? values : only_low_nibbles(values);
    seen[p] = hn::Or(seen[p], hn::TableLookupBytesOr0(low_bits, index));
    if (p + 1 < kPlanes) seen[p + 1] = hn::Or(seen[p + 1], hn::TableLookupBytesOr0(high_bits, index));
    values = hn::Sub(values, hn::Set(Bytes(), 16));
  }
}

template <size_t kPlanes, bool kComplete>
void mark_planes(const uint8_t* cells, Moves moves, size_t count, unsigned base, Plane* marks) {
  alignas(16) static constexpr std::array<uint8_t, 32> kBits{1, 2, 4, 8, 16, 32, 64, 128, 0,  0,  0,
                                                             0, 0, 0, 0, 0,  0,  0,  0,   0,  0,  0,
                                                             0, 0, 1, 2, 4,  8,  16, 32,  64, 128};
  constexpr size_t kVectors = kPlanes <= 4 ? 2 : 1;  // As many as the registers hold.
  const Bytes d;
  const Vector low_bits = hn::LoadDup128(d, kBits.data());
  const Vector high_bits = hn::LoadDup128(d, kBits.data() + 16);
  const Vector bases = hn::Set(d, static_cast<uint8_t>(base));
  for (size_t i = 0; i < count; i += kVectors * kLanes) {
    std::array<Vector, kVectors * kPlanes> seen;
#pragma GCC unroll 8
    for (size_t s = 0; s < seen.size(); ++s)
      seen[s] = hn::LoadU(d, &marks[s % kPlanes][i + s / kPlanes * kLanes]);
    for (const Heap move : moves) {
      const uint8_t* source = cells + i - move;
      __builtin_prefetch(source + tuning::kSlice);
#pragma GCC unroll 2
      for (size_t v = 0; v < kVectors; ++v) {
        const Vector values = hn::LoadU(d, source + v * kLanes);
        mark_vector<kPlanes, kComplete>(kComplete ? values : hn::Sub(values, bases), low_bits, high_bits,
                                        &seen[v * kPlanes]);
      }
    }
#pragma GCC unroll 8
    for (size_t s = 0; s < seen.size(); ++s)
      hn::StoreU(seen[s], d, &marks[s % kPlanes][i + s / kPlanes * kLanes]);
  }
}

template <size_t... kIndex>
constexpr auto markers(std::index_sequence<kIndex...> /*unused*/) {
  return std::array{&mark_planes<kIndex / 2 + 1, kIndex % 2 == 1>...};
}

void mark(const uint8_t* cells, Moves moves, size_t count, unsigned base, unsigned planes, bool complete,
          Plane* marks) {
  static constexpr auto kMarkers = markers(std::make_index_sequence<size_t{2} * kPlanesPerWord>());
  kMarkers[2 * (planes - 1) + (complete ? 1 : 0)](cells, moves, count, base, marks);
}

// A perfect shuffle of n rows, done log2(n) times, transposes them within each 16-byte block.
template <class Word>
void to_words(const Plane* marks, size_t count, const Word* in, Word* out) {
  constexpr size_t kRows = sizeof(Word);
  const Bytes d;
  for (size_t i = 0; i < count; i += kLanes) {
    std::array<Vector, kRows> rows;
    for (size_t p = 0; p < kRows; ++p) rows[p] = hn::LoadU(d, &marks[p][i]);
#pragma GCC unroll 3
    for (size_t round = 1; round < kRows; round *= 2) {
      const std::array<Vector, kRows> old = rows;
      for (size_t p = 0; p < kRows / 2; ++p) {
        rows[2 * p] = hn::InterleaveLower(d, old[p], old[p + kRows / 2]);
        rows[2 * p + 1] = hn::InterleaveUpper(d, old[p], old[p + kRows / 2]);
      }
    }
#pragma GCC unroll 8
    for (size_t p = 0; p < kRows; ++p) {
      Vector words = rows[p];
      if constexpr (kLanes == 32) {
        const size_t pair = 2 * p % kRows;
        words = 2 * p < kRows ? hn::ConcatLowerLower(d, rows[pair + 1], rows[pair])
                              : hn::ConcatUpperUpper(d, rows[pair + 1], rows[pair]);
      }
      const size_t place = i + p * kLanes / kRows;
      if (in != nullptr) words = hn::Or(words, hn::LoadU(d, reinterpret_cast<const uint8_t*>(in + place)));
      hn::StoreU(words, d, reinterpret_cast<uint8_t*>(out + place));
    }
  }
}

#endif

}  // namespace

PlaneRoutines routines_for_planes() { return {&mark, &to_words<std::uint32_t>, &to_words<std::uint64_t>}; }

}  // namespace sgtab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sgtab {
PlaneRoutines plane_routines(SimdTarget target) { return SGTAB_FOR_TARGET(target, routines_for_planes)(); }
}  // namespace sgtab
#endif
