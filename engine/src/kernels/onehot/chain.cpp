#include "kernels/onehot/chain.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/onehot/chain.cpp"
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
  for (const Heap move : moves) {
    for (size_t v = 0; v < seen.size(); ++v)
      seen[v] = hn::Or(seen[v], hn::LoadU(d, one_hot - move + v * kLanes));
  }
  for (size_t v = 0; v < seen.size(); ++v) hn::StoreU(seen[v], d, group + v * kLanes);
}

// The moves 1..kHeld stay in registers, where they cost a cycle and not a trip through the store buffer.
template <class Word, size_t kHeld, size_t kScalar>
void run_chain(const typename Chain<Word>::Steps& steps, const Word* marks, Word* one_hot,
               std::uint8_t* values, size_t count) {
  std::array<std::ptrdiff_t, kScalar> back{};
  for (size_t m = 0; m != kScalar; ++m) back[m] = -static_cast<std::ptrdiff_t>(steps.scalar[m]);
  const Moves vector_moves = steps.vector;
  Word previous = one_hot[-1];
  Word before_previous = one_hot[-2];
  for (const Word* end = one_hot + count; one_hot != end;) {
    alignas(64) std::array<Word, kChainGroup> group;
    mark_group(vector_moves, marks, one_hot, group.data());
    asm("" : "+m"(group));  // Else the compiler extracts lanes, which is slower than loading them.
#pragma GCC unroll 8
    for (size_t i = 0; i < kChainGroup; ++i) {
      Word seen = group[i];
#pragma GCC unroll 24
      for (size_t m = 0; m != kScalar; ++m) seen |= (one_hot + i)[back[m]];
      if (kHeld >= 2) seen |= before_previous;
      asm("" : "+r"(seen));  // Keeps the newest word last in the chain of ORs.
      if (kHeld >= 1) seen |= previous;
      before_previous = previous;
      one_hot[i] = previous = ~seen & (seen + 1);
      values[i] = static_cast<std::uint8_t>(std::countr_zero(previous));
    }
    marks += kChainGroup, one_hot += kChainGroup, values += kChainGroup;
  }
}

template <class Word, size_t kScalar, size_t... kLarger>
typename Chain<Word>::Routine smallest_chain(size_t held, size_t scalar) {
  if constexpr (sizeof...(kLarger) > 0) {
    if (scalar > kScalar) return smallest_chain<Word, kLarger...>(held, scalar);
  }
  return std::array{&run_chain<Word, 0, kScalar>, &run_chain<Word, 1, kScalar>,
                    &run_chain<Word, 2, kScalar>}[held];
}

}  // namespace

template <class Word>
typename Chain<Word>::Routine chain_routine(size_t held, size_t scalar) {
  return smallest_chain<Word, 0, 1, 2, 3, 5, 8, 13, tuning::kScalarMoves>(held, scalar);
}

}  // namespace sgtab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sgtab {

template <class Word>
Chain<Word>::Chain(Moves moves, SimdTarget target) {
  std::size_t held = 0;
  while (held < 2 && held < moves.size() && moves[held] == held + 1) ++held;
  const Moves scalar = moves_between(moves, held + 1, tuning::kScalarMoves);
  // Longest first, so that the freshest word is the last one needed.
  if (!scalar.empty()) steps_.scalar.fill(scalar.back());
  std::ranges::reverse_copy(scalar, steps_.scalar.begin());
  steps_.vector = moves_between(moves, tuning::kScalarMoves, tuning::kSlice);
  routine_ = SGTAB_FOR_TARGET(target, chain_routine<Word>)(held, scalar.size());
}

template class Chain<std::uint32_t>;
template class Chain<std::uint64_t>;

}  // namespace sgtab
#endif
