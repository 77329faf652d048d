// Each routine comes twice: first in plain loops, for targets with no vectors, which are the ones to read for
// what it does; then in byte shuffles. Those are compiled for each number of planes, so that the marks of a
// vector of heaps stay in registers while all the moves are applied.

#include "kernels/subtraction/onehot/planes.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/subtraction/onehot/planes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sgtab::HWY_NAMESPACE {
namespace {

using std::size_t;
using std::uint8_t;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void mark(const uint8_t* cells, Moves moves, const Heap* /*upcoming*/, size_t count, unsigned base,
          unsigned planes, bool /*complete*/, Plane* marks) {
  for (const Heap move : moves) {
    for (size_t i = 0; i < count; ++i) {
      const unsigned value = (cells - move)[i] - base;
      if (value < 8 * planes) marks[value / 8][i] |= static_cast<uint8_t>(1U << value % 8);
    }
  }
}

uint8_t step(uint8_t* cells, Moves moves, size_t count, unsigned planes, const Plane* marks) {
  for (size_t i = 0; i < count; ++i) {
    std::uint64_t seen = 0;
    for (size_t p = 0; p < planes; ++p) seen |= std::uint64_t{marks[p][i]} << 8 * p;
    for (const Heap move : moves) {
      if ((cells - move)[i] < 8 * planes) seen |= std::uint64_t{1} << (cells - move)[i];
    }
    cells[i] = static_cast<uint8_t>(std::countr_one(seen));
  }
  return largest_of(std::span<const uint8_t>(cells, count));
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

// An index with this bit set selects zero.
constexpr uint8_t kSelectsZero = 0x80;

// Keeps 0..15 as shuffle indices, and makes every other byte select zero.
HWY_INLINE Vector only_low_nibbles(Vector bytes) {
  const Bytes d;
#if HWY_ARCH_X86
  return hn::SaturatedAdd(bytes, hn::Set(d, kSelectsZero - 16));  // x86 ignores bits 4 to 6 of an index.
#else
  return hn::IfThenElse(hn::Lt(bytes, hn::Set(d, 16)), bytes, hn::Set(d, kSelectsZero));
#endif
}

// Of 16 values, the first gives the marks of 0..7 and the second those of 8..15: a pair of planes.
struct Tables {
  Vector low_bits;
  Vector high_bits;
};

HWY_INLINE Tables one_hot_tables() {
  alignas(16) static constexpr std::array<uint8_t, 16> kLow{1, 2, 4, 8, 16, 32, 64, 128};
  alignas(16) static constexpr std::array<uint8_t, 16> kHigh{0, 0, 0, 0, 0,  0,  0,  0,
                                                             1, 2, 4, 8, 16, 32, 64, 128};
  return {hn::LoadDup128(Bytes(), kLow.data()), hn::LoadDup128(Bytes(), kHigh.data())};
}

template <size_t kPlanes, bool kComplete>
HWY_INLINE void mark_vector(Vector values, const Tables& tables, Vector* seen) {
#pragma GCC unroll 4
  for (size_t p = 0; p < kPlanes; p += 2) {
    // In the top group nothing is too large, and what is too small has gone negative already.
    const bool is_top_group = kComplete && p + 2 >= kPlanes;
    const Vector index = is_top_group ? values : only_low_nibbles(values);
    seen[p] = hn::Or(seen[p], hn::TableLookupBytesOr0(tables.low_bits, index));
    if (p + 1 < kPlanes) seen[p + 1] = hn::Or(seen[p + 1], hn::TableLookupBytesOr0(tables.high_bits, index));
    values = hn::Sub(values, hn::Set(Bytes(), 16));
  }
}

// A page's first pass brings its cache lines in, and asks for the next: with few planes, and so few moves,
// those of the next slice; else those of the upcoming moves.
enum class Pass { complete, first, later };
constexpr size_t kPassKinds = 3;

template <size_t kPlanes, Pass kPass>
void mark_planes(const uint8_t* cells, Moves moves, const Heap* upcoming, size_t count, unsigned base,
                 Plane* marks) {
  constexpr size_t kVectors = kPlanes <= 4 ? 2 : 1;  // As many as the registers hold.
  const Bytes d;
  const Tables tables = one_hot_tables();
  const Vector bases = hn::Set(d, static_cast<uint8_t>(base));
  for (size_t i = 0; i < count; i += kVectors * kLanes) {
    const auto place = [&](size_t s) { return &marks[s % kPlanes][i + s / kPlanes * kLanes]; };
    std::array<Vector, kVectors * kPlanes> seen;
#pragma GCC unroll 8
    for (size_t s = 0; s < seen.size(); ++s) seen[s] = hn::LoadU(d, place(s));
    const uint8_t* column = cells + i;
    asm("" : "+r"(column));  // Else each move adds i again.
    const size_t move_count = moves.size();
#pragma GCC unroll 2
    for (size_t m = 0; m < move_count; ++m) {
      const Heap move = moves[m];
      if (kPass == Pass::first) __builtin_prefetch(column + kLanes - upcoming[m]);
      if (kPass == Pass::complete && kVectors > 1) __builtin_prefetch(column - move + tuning::kSlice);
#pragma GCC unroll 2
      for (size_t v = 0; v < kVectors; ++v) {
        const Vector values = hn::LoadU(d, column - move + v * kLanes);
        mark_vector<kPlanes, kPass == Pass::complete>(kPass == Pass::later ? hn::Sub(values, bases) : values,
                                                      tables, &seen[v * kPlanes]);
      }
    }
#pragma GCC unroll 8
    for (size_t s = 0; s < seen.size(); ++s) hn::StoreU(seen[s], d, place(s));
  }
}

template <size_t... kIndex>
constexpr auto markers(std::index_sequence<kIndex...> /*unused*/) {
  return std::array{&mark_planes<kIndex / kPassKinds + 1, static_cast<Pass>(kIndex % kPassKinds)>...};
}

void mark(const uint8_t* cells, Moves moves, const Heap* upcoming, size_t count, unsigned base,
          unsigned planes, bool complete, Plane* marks) {
  static constexpr auto kMarkers = markers(std::make_index_sequence<kPassKinds * kPlanesPerWord>());
  const Pass pass = complete ? Pass::complete : (base == 0 ? Pass::first : Pass::later);
  const auto marker = kMarkers[kPassKinds * (planes - 1) + static_cast<size_t>(pass)];
  marker(cells, moves, upcoming, count, base, marks);
}

// The place of the lowest clear bit of each byte, or 128 if there is none. Each half of it is looked up.
HWY_INLINE Vector lowest_clear_bit(Vector bits) {
  alignas(16) static constexpr std::array<uint8_t, 16> kLow{0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 128};
  alignas(16) static constexpr std::array<uint8_t, 16> kHigh{4, 5, 4, 6, 4, 5, 4, 7,
                                                             4, 5, 4, 6, 4, 5, 4, 128};
  const Bytes d;
  return hn::Min(hn::TableLookupBytes(hn::LoadDup128(d, kLow.data()), hn::And(bits, hn::Set(d, 15))),
                 hn::TableLookupBytes(hn::LoadDup128(d, kHigh.data()), hn::ShiftRight<4>(bits)));
}

// Lanes past the step read values that aren't there yet; the next step writes over what they give.
template <size_t kPlanes>
uint8_t step_planes(uint8_t* cells, Moves moves, size_t count, const Plane* marks) {
  const Bytes d;
  const Tables tables = one_hot_tables();
  const size_t step = moves.empty() ? kLanes : std::min(moves.front(), kLanes);
  const Vector overflow = hn::Set(d, 8 * kPlanes);
  for (size_t i = 0; i < count; i += step) {
    std::array<Vector, kPlanes> seen;
#pragma GCC unroll 8
    for (size_t p = 0; p < kPlanes; ++p) seen[p] = hn::LoadU(d, marks[p].data() + i);
    for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
      mark_vector<kPlanes, true>(hn::LoadU(d, cells + i - *move), tables, seen.data());
    }
    Vector mex = overflow;
#pragma GCC unroll 8
    for (size_t p = 0; p < kPlanes; ++p)
      mex = hn::Min(mex, hn::Or(lowest_clear_bit(seen[p]), hn::Set(d, static_cast<uint8_t>(8 * p))));
    hn::StoreU(mex, d, cells + i);
  }
  return largest_of(std::span<const uint8_t>(cells, count));
}

template <size_t... kIndex>
constexpr auto steppers(std::index_sequence<kIndex...> /*unused*/) {
  return std::array{&step_planes<kIndex + 1>...};
}

uint8_t step(uint8_t* cells, Moves moves, size_t count, unsigned planes, const Plane* marks) {
  static constexpr auto kSteppers = steppers(std::make_index_sequence<kPlanesPerWord>());
  return kSteppers[planes - 1](cells, moves, count, marks);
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
      if constexpr (kLanes == 32) {  // Two blocks to a vector: put them back in the order of their heaps.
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

// Not memset, whose string instruction is slow to start for so few bytes.
void clear(Plane* marks, size_t planes) {
  const hwy::HWY_NAMESPACE::CappedTag<uint8_t, 32> d;
  const auto zero = Zero(d);
  for (Plane& plane : std::span(marks, planes)) {
#pragma GCC unroll 8
    for (size_t i = 0; i < tuning::kSlice; i += MaxLanes(d)) StoreU(zero, d, &plane[i]);
  }
}

}  // namespace

PlaneRoutines routines_for_planes() {
  return {&clear, &mark, &step, &to_words<std::uint32_t>, &to_words<std::uint64_t>};
}

}  // namespace sgtab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sgtab {
PlaneRoutines plane_routines(SimdTarget target) { return SGTAB_FOR_TARGET(target, routines_for_planes)(); }
}  // namespace sgtab
#endif
