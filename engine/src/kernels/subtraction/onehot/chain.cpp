// The time for a heap is the wait for the heap before, so moves go three ways, by how fresh a word they read.
// Those up to kHeldMoves read registers. Those below kScalarMoves read memory, heap by heap. The rest read
// only finished groups of kChainGroup heaps, and vectors apply them to a whole group first.

#include "kernels/subtraction/onehot/chain.hpp"

#include <bit>

// Mostly scalar code in many variants: only AVX2's bit instructions make another copy of it worth having.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSE4 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/subtraction/onehot/chain.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sgtab::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;
using tuning::kChainGroup;

template <class Word>
HWY_INLINE void mark_group(Moves moves, const Word* marks, const Word* one_hot, Word* group) {
  const hn::CappedTag<Word, kChainGroup> d;
  constexpr size_t kLanes = hn::MaxLanes(decltype(d)());
  std::array<hn::Vec<decltype(d)>, kChainGroup / kLanes> seen;
  for (size_t v = 0; v < seen.size(); ++v) seen[v] = hn::LoadU(d, marks + v * kLanes);
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    for (size_t v = 0; v < seen.size(); ++v)
      seen[v] = hn::Or(seen[v], hn::LoadU(d, one_hot - *move + v * kLanes));
  }
  for (size_t v = 0; v < seen.size(); ++v) hn::StoreU(seen[v], d, group + v * kLanes);
}

// A float's exponent gives the place of a lone bit, for a whole vector at once. No bit at all gives 129.
template <class Word>
HWY_NOINLINE unsigned to_values(const Word* __restrict one_hot, std::uint8_t* __restrict values,
                                size_t count) {
  constexpr unsigned kMantissaBits = 23;
  constexpr unsigned kExponentBias = 127;
  std::uint8_t largest = 0;
  for (size_t i = 0; i < count; ++i) {
    const auto low = static_cast<std::uint32_t>(one_hot[i]);
    const auto high = static_cast<std::uint32_t>(std::uint64_t{one_hot[i]} >> 32);
    const auto as_float = static_cast<float>(static_cast<std::int32_t>(low | high));
    const auto exponent = std::bit_cast<std::uint32_t>(as_float) >> kMantissaBits;
    values[i] = static_cast<std::uint8_t>(exponent - kExponentBias + (high == 0 ? 0 : 32));
    largest = std::max(largest, values[i]);
  }
  return largest;
}

// Fixes the order of a chain of ORs, which the compiler would otherwise rearrange.
template <class Word>
HWY_INLINE void then_or(Word& seen, Word word) {
  seen |= word;
  asm("" : "+r"(seen));
}

// Bit i of kHeld is the move i + 1. Those stay in registers, where they cost a cycle and not a trip through
// the store buffer. The freshest word always comes last.
template <class Word, unsigned kHeld, size_t kScalar>
void run_chain(const typename Chain<Word>::Steps& steps, const Word* marks, Word* one_hot, size_t count) {
  std::array<std::ptrdiff_t, kScalar> back{};
  for (size_t m = 0; m != kScalar; ++m) back[m] = -static_cast<std::ptrdiff_t>(steps.scalar[m]);
  const Moves vector_moves = steps.vector;
  std::array<Word, kHeldMoves> held{one_hot[-1], one_hot[-2], one_hot[-3]};
  const Word* const end = one_hot + count;
  while (one_hot != end) {
    alignas(64) std::array<Word, kChainGroup> group;
    mark_group(vector_moves, marks, one_hot, group.data());
    // Else the compiler extracts lanes, which is slower than loading them.
    asm("" : "+m"(group), "+r"(one_hot));
#pragma GCC unroll 16
    for (size_t i = 0; i < kChainGroup; ++i) {
      Word seen = group[i];
#pragma GCC unroll 16
      for (size_t m = 0; m != kScalar; ++m) then_or(seen, (one_hot + i)[back[m]]);
      if ((kHeld & 4U) != 0) then_or(seen, held[2]);
      if ((kHeld & 2U) != 0) then_or(seen, held[1]);
      if ((kHeld & 1U) != 0) seen |= held[0];
      one_hot[i] = ~seen & (seen + 1);
      held = {one_hot[i], held[0], held[1]};
    }
    marks += kChainGroup;
    one_hot += kChainGroup;
  }
}

// The routine for these held moves, with the first of the listed sizes that has room for the scalar ones.
template <class Word, size_t kScalar, size_t... kLarger>
typename Chain<Word>::Link smallest_chain(unsigned held, size_t scalar) {
  if constexpr (sizeof...(kLarger) > 0) {
    if (scalar > kScalar) return smallest_chain<Word, kLarger...>(held, scalar);
  }
  return [held]<unsigned... kHeld>(std::integer_sequence<unsigned, kHeld...>) {
    return std::array{&run_chain<Word, kHeld, kScalar>...}[held];
  }
  (std::make_integer_sequence<unsigned, 1U << kHeldMoves>());
}

}  // namespace

template <class Word>
auto chain_routines(unsigned held, size_t scalar) {
  return std::pair(smallest_chain<Word, 0, 1, 2, 4, 6, 10, 16, tuning::kScalarMoves>(held, scalar),
                   &to_values<Word>);
}

}  // namespace sgtab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sgtab {

template <class Word>
Chain<Word>::Chain(Moves moves, SimdTarget target) {
  unsigned held = 0;
  for (const Heap move : moves_between(moves, 0, kHeldMoves + 1)) held |= 1U << (move - 1);
  const Moves scalar = moves_between(moves, kHeldMoves + 1, tuning::kScalarMoves);
  const auto [link, decode] = SGTAB_FOR_TARGET(target, chain_routines<Word>)(held, scalar.size());
  link_ = link;
  decode_ = decode;
  // A routine for more moves than there are repeats one.
  if (!scalar.empty()) steps_.scalar.fill(scalar.back());
  std::ranges::reverse_copy(scalar, steps_.scalar.begin());
  steps_.vector = moves_between(moves, tuning::kScalarMoves, tuning::kSlice);
}

template class Chain<std::uint32_t>;
template class Chain<std::uint64_t>;

}  // namespace sgtab
#endif
