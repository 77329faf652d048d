// The serial heart of the one-hot kernel. With each value as a one-hot word, a heap's options are an OR of
// earlier words, and the mex is the lowest clear bit: ~seen & (seen + 1).
#pragma once

#include <array>
#include <cstdint>

#include "kernels/tiled.hpp"
#include "kernels/tuning.hpp"

namespace sgtab {

constexpr unsigned kHeldMoves = 3;

/// Fills slices with the moves shorter than a slice, given the marks of all longer ones.
template <class Word>
class Chain {
 public:
  struct Steps {
    std::array<Heap, tuning::kScalarMoves> scalar{};  ///< Read back from memory; padded with repeats.
    Moves vector;                                     ///< Applied to a group of heaps at once.
  };
  using Link = void (*)(const Steps&, const Word* marks, Word* one_hot, std::size_t count);

  /// `moves` must outlive the chain.
  Chain(Moves moves, SimdTarget target);

  /// Takes the values of the heaps just before the first slice.
  void load(std::span<const std::uint8_t> values) {
    Word* word = one_hot_.data() + tuning::kSlice - values.size();
    for (const std::uint8_t value : values) *word++ = Word{1} << value;
  }

  /// Returns the largest value. If that doesn't fit the word, the values are wrong.
  unsigned fill(const Word* marks, std::uint8_t* values, std::size_t count) {
    link_(steps_, marks, one_hot_.data() + tuning::kSlice, count);
    const unsigned largest = decode_(one_hot_.data() + tuning::kSlice, values, count);
    std::copy_n(one_hot_.begin() + count, tuning::kSlice, one_hot_.begin());
    return largest;
  }

 private:
  alignas(64) std::array<Word, 2 * tuning::kSlice> one_hot_{};
  Steps steps_;
  Link link_;
  unsigned (*decode_)(const Word* one_hot, std::uint8_t* values, std::size_t count);
};

}  // namespace sgtab
