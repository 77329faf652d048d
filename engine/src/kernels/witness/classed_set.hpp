#pragma once

#include <array>
#include <vector>

#include "base/memory.hpp"
#include "kernels/shifted_bits.hpp"

namespace sgtab {

/// Residue classes, as masks on the words of a bitset.
class Residues {
 public:
  static constexpr unsigned kMaxModulus = 8;

  explicit Residues(unsigned modulus) : modulus_(modulus) {
    for (unsigned phase = 0; phase < modulus; ++phase) {
      for (unsigned bit = 0; bit < 64; ++bit)
        masks_[phase][(64 * phase + bit) % modulus] |= std::uint64_t{1} << bit;
    }
  }

  [[nodiscard]] unsigned modulus() const { return modulus_; }
  /// The bits of a word that are in each class.
  [[nodiscard]] const auto& masks(Heap word) const { return masks_[word % modulus_]; }

 private:
  unsigned modulus_;
  std::array<std::array<std::uint64_t, kMaxModulus>, kMaxModulus> masks_{};
};

using Chunk = std::array<std::uint64_t, 4 * kShiftedWords>;
constexpr Heap kChunkHeaps = 64 * Chunk().size();

/// A set of numbers that grows a chunk at a time: a bitset, and a sorted list for each residue class.
/// A list is built only as far as it is asked for, which for a dense class is a few dozen members.
class ClassedSet {
 public:
  ClassedSet(const Residues& residues, Heap capacity)
      : residues_(residues), cells_(allocate<std::uint64_t>(capacity / 64 + 4 * kPadding)) {
    std::fill_n(cells_.get(), 2 * kPadding, 0);
  }

  /// The chunk before word 0 reads as empty, and so does the one after the last appended.
  [[nodiscard]] const std::uint64_t* words() const { return cells_.get() + kPadding; }
  [[nodiscard]] std::size_t count(unsigned residue) const { return classes_[residue].count; }

  void append(const Chunk& chunk) {
    std::uint64_t* const end = std::ranges::copy(chunk, cells_.get() + kPadding + words_).out;
    std::fill_n(end, kPadding, 0);
    for (const std::uint64_t word : chunk) {
      const auto& masks = residues_.masks(words_++);
      if (word == 0) continue;
      for (unsigned r = 0; r < residues_.modulus(); ++r) {
        classes_[r].count += static_cast<std::size_t>(std::popcount(word & masks[r]));
      }
    }
  }

  /// The members of a class from the `skip`th on: `size` of them, which must exist.
  Moves members(unsigned residue, std::size_t skip, std::size_t size) {
    Class& list = classes_[residue];
    for (; list.members.size() < skip + size; ++list.next_word) {
      if (words()[list.next_word] == 0) continue;
      for_each_bit(words()[list.next_word] & residues_.masks(list.next_word)[residue],
                   [&](unsigned bit) { list.members.push_back(64 * list.next_word + bit); });
    }
    return Moves(list.members).subspan(skip, size);
  }

 private:
  static constexpr std::size_t kPadding = Chunk().size() + 8;

  struct Class {
    std::size_t count = 0;
    Heap next_word = 0;
    std::vector<Heap> members;
  };

  Residues residues_;
  Buffer<std::uint64_t> cells_;
  Heap words_ = 0;
  std::array<Class, Residues::kMaxModulus> classes_;
};

}  // namespace sgtab
