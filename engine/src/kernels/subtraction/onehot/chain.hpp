// The serial heart of the one-hot kernel, a chain because each heap waits for the one before. With each value
// v as the one-hot word 1 << v, a heap's options are an OR of earlier words, and the mex is the lowest clear
// bit: ~seen & (seen + 1). That is one-hot already, so values are decoded only after each slice (planes.hpp).
//
// With the moves {1, 3, 4} the values begin 0 1 0 1 2 3. Heap 6 sees 3, 1 and 0, so in binary seen is
// 1000 | 0010 | 0001 = 1011. Its word is 0100 & 1100 = 0100: the value 2.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/tiled.hpp"
#include "kernels/tuning.hpp"

namespace sgtab {

/// The words that moves up to this one read are held in registers.
constexpr unsigned kHeldMoves = 3;

/// Fills slices with the moves shorter than a slice, given the marks of all longer ones.
template <class Word>
class Chain {
 public:
  struct Steps {
    std::array<Heap, tuning::kScalarMoves> scalar{};  ///< Read back from memory; padded with repeats.
    Moves vector;                                     ///< Applied to a group of heaps at once.
  };
  /// Writes `count` words at `one_hot`. Each set of moves gets the routine that was compiled for its shape.
  using Link = void (*)(const Steps&, const Word* marks, Word* one_hot, std::size_t count);

  /// `moves` must outlive the chain.
  Chain(Moves moves, SimdTarget target);

  /// Takes the values of the heaps just before the first slice.
  void load(std::span<const std::uint8_t> values) {
    Word* word = one_hot_.data() + tuning::kSlice - values.size();
    for (const std::uint8_t value : values) {
      *word = Word{1} << value;
      ++word;
    }
  }

  /// Returns the largest value. If that doesn't fit the word, the values are wrong.
  unsigned fill(const Word* marks, std::uint8_t* values, std::size_t count) {
    link_(steps_, marks, one_hot_.data() + tuning::kSlice, count);
    const unsigned largest = decode_(one_hot_.data() + tuning::kSlice, values, count);
    std::copy_n(one_hot_.begin() + count, tuning::kSlice, one_hot_.begin());
    return largest;
  }

 private:
  alignas(64) std::array<Word, 2 * tuning::kSlice> one_hot_{};  // The slice before, then this one.
  Steps steps_;
  Link link_;
  unsigned (*decode_)(const Word* one_hot, std::uint8_t* values, std::size_t count);
};

}  // namespace sgtab
