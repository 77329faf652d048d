// The groups are joined by halves, as a tree. Two halves differ in one bit of the value, and XORing a set
// with one bit only swaps neighbouring runs of its bits: two shifts and a mask for each word.

#include "kernels/codes/triple_sums.hpp"

#include "base/parallel.hpp"
#include "kernels/tuning.hpp"

namespace sgtab {
namespace {

using WordPair = std::uint64_t __attribute__((vector_size(16), aligned(8), may_alias));

// Adds each value of `from`, XORed with `bit`, a power of two below 128.
void add_flipped(ValueSet& to, const ValueSet& from, unsigned bit) {
  const std::span<std::uint64_t> sum = to.words();
  const std::span<const std::uint64_t> words = from.words();
  if (bit == 64) {
    for (std::size_t w = 0; w < words.size(); ++w) sum[w ^ 1] |= words[w];
    return;
  }
  // The values without that bit: 0x5555... for 1, 0x3333... for 2, and so on.
  const std::uint64_t low = ~std::uint64_t{0} / ((std::uint64_t{1} << bit) + 1);
  for (std::size_t w = 0; w < words.size(); ++w) {
    const std::uint64_t raised = (words[w] & low) << bit;
    const std::uint64_t lowered = words[w] >> bit & low;
    sum[w] |= raised | lowered;
  }
}

}  // namespace

struct TripleSums::Sum {
  const TripleSums& thirds;
  Heap total;
  std::span<const ValueSet> pairs;
  std::size_t bound;

  // Over the `count` groups from `first`, as if the bits of `first` were 0.
  [[nodiscard]] ValueSet of_groups(unsigned first, unsigned count) const {
    if (count == 1) return of_group(thirds.groups_[first]);
    ValueSet sum = of_groups(first, count / 2);
    if (first + count / 2 < bound) add_flipped(sum, of_groups(first + count / 2, count / 2), count / 2);
    return sum;
  }

  [[nodiscard]] ValueSet of_group(const std::vector<Third>& group) const {
    ValueSet sum(bound);
    auto* const to = reinterpret_cast<WordPair*>(sum.words().data());
    for (const auto [heap, high_bits] : group) {
      if (heap > total / 3) break;  // One of three parts is this small.
      const std::span<const std::uint64_t> words = pairs[total - heap].words();
      const auto* const from = reinterpret_cast<const WordPair*>(words.data());
#pragma GCC unroll 4
      for (std::size_t i = 0; i < words.size() / 2; ++i) to[i ^ high_bits] |= from[i];
    }
    return sum;
  }
};

ValueSet TripleSums::of(Heap total, std::span<const ValueSet> pairs, std::size_t bound,
                        unsigned threads) const {
  const Sum sum{*this, total, pairs, bound};
  if (threads == 1 || total / 3 * bound / kGroups < tuning::kLeastSharedSums())
    return sum.of_groups(0, kGroups);
  constexpr unsigned kPieces = 16;
  std::array<ValueSet, kPieces> pieces;
  parallel_for_each(threads, kPieces, [&](std::size_t piece) {
    pieces[piece] = sum.of_groups(static_cast<unsigned>(piece) * kGroups / kPieces, kGroups / kPieces);
  });
  for (unsigned step = 1; step < kPieces; step *= 2) {
    for (unsigned piece = 0; piece < kPieces; piece += 2 * step)
      add_flipped(pieces[piece], pieces[piece + step], step * kGroups / kPieces);
  }
  return std::move(pieces[0]);
}

}  // namespace sgtab
