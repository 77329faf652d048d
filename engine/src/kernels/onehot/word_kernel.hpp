#pragma once

#include <vector>

#include "kernels/history.hpp"
#include "kernels/kernel_types.hpp"
#include "kernels/onehot/chain.hpp"
#include "kernels/onehot/page_marker.hpp"

namespace sgtab {

/// The one-hot kernel while a heap's options fit one word: byte shuffles for the long moves, then the chain.
template <class Word>
class WordKernel final : public TiledKernel {
 public:
  static std::unique_ptr<Kernel> make(const Problem& problem, const Start& start) {
    auto kernel = std::make_unique<WordKernel>(problem, start);
    if (!kernel->values_.load(problem, start, kLargest)) return nullptr;
    const Heap first = start.first_kept(problem);
    kernel->marker_.note(first, kernel->values_.view(first, start.heap - first));
    const Heap recent = std::min(start.heap - first, tuning::kSlice);
    kernel->chain_.load(kernel->values_.view(start.heap - recent, recent));
    return kernel;
  }

  WordKernel(const Problem& problem, const Start& start)
      : TiledKernel(problem, start),
        moves_(problem.game().moves.list(problem.kept())),
        values_(problem, start),
        chain_(moves_, problem.machine.simd),
        marker_(problem.machine.simd),
        far_marker_(marker_) {}

  void append_to(Values& out, Heap first, std::size_t count) override {
    out.append(values_.view(first, count));
  }
  [[nodiscard]] std::string_view name() const override { return kOneHotKernel.name; }

 private:
  static constexpr unsigned kLargest = 8 * sizeof(Word) - 1;

  [[nodiscard]] Heap tile_size(Heap first) const override {
    return std::clamp(round_down(first, tuning::kSlice), tuning::kSlice, tuning::kWordTile);
  }

  void make_room(Heap needed, Heap filled, Heap end) override { values_.make_room(needed, filled, end); }

  std::size_t plan_far(const Tile& tile, Heap /*filled*/) override {
    if (threads() == 1 || tile.size() < tuning::kWordTile ||
        moves_between(moves_, tile.far_from, tile.first).size() < tuning::kFewestFarMoves) {
      return 0;
    }
    far_marks_[tile.slot].resize(tuning::kWordTile);
    far_marker_ = marker_;
    return tuning::kWordTile / tuning::kWordPiece;
  }

  void mark_far(const Tile& tile, std::size_t piece) override {
    const Heap from = tile.first + piece * tuning::kWordPiece;
    for (Heap first = from; first < from + tuning::kWordPiece; first += tuning::kSlice) {
      far_marker_.mark<Word>({values_.at(first)}, first, tuning::kSlice,
                             moves_between(moves_, tile.far_from, first + tuning::kSlice), 1, 0, nullptr,
                             &far_marks_[tile.slot][first - tile.first]);
    }
  }

  bool fill(const Tile& tile) override {
    alignas(64) std::array<Word, tuning::kSlice> marks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (Heap first = tile.first; first < tile.end; first += tuning::kSlice) {
      const std::size_t count = std::min(tuning::kSlice, tile.end - first);
      const Word* far = tile.far_from == kNoLimit ? nullptr : &far_marks_[tile.slot][first - tile.first];
      marker_.mark({values_.at(first)}, first, count,
                   moves_between(moves_, tuning::kSlice, std::min(tile.far_from, first + count)), 1, 0, far,
                   marks.data());
      chain_.fill(marks.data(), values_.at(first), count);
      if (marker_.note(first, values_.view(first, count)) > kLargest) return false;
    }
    return true;
  }

  std::vector<Heap> moves_;
  History<std::uint8_t> values_;
  Chain<Word> chain_;
  PageMarker marker_;
  PageMarker far_marker_;  // A copy that stays still while other threads read it.
  std::array<std::vector<Word>, 2> far_marks_;
};

}  // namespace sgtab
