// The one-hot kernel once a heap's marks take a row of several words. Heaps are filled in blocks of 64. Moves
// of a block or more are marked for the whole block: by byte shuffles on pages (page_marker.hpp), or if there
// are too many values for pages, by scattering (scatter.hpp). The shorter moves follow heap by heap.
//
// A heap with the options 0 to 69 and 71 has a full word 0, and 0b10111111 in word 1: its mex is 64 + 6 = 70.
#pragma once

#include <vector>

#include "kernels/history.hpp"
#include "kernels/kernel_types.hpp"
#include "kernels/subtraction/moves.hpp"
#include "kernels/subtraction/onehot/page_marker.hpp"
#include "kernels/subtraction/onehot/scatter.hpp"

namespace sgtab {

/// T holds a value. With no pages it scatters. Bytes are their own single page.
template <class T, unsigned kPages>
class RowKernel final : public TiledKernel {
 public:
  static std::unique_ptr<Kernel> make(const Problem& problem, const Start& start) {
    problem.require_memory(problem.cells() * (sizeof(T) + kOwnPages) + bytes_of_moves(problem));
    auto kernel = std::make_unique<RowKernel>(problem, start);
    if (!kernel->values_.load(problem, start, largest_allowed())) return nullptr;
    for_each_block(start.first_kept(problem), start.heap,
                   [&](Heap first, std::size_t count) { kernel->note(first, count); });
    return kernel;
  }

  RowKernel(const Problem& problem, const Start& start)
      : TiledKernel(problem, start),
        moves_(listed_moves(problem)),
        values_(problem, start),
        tile_size_(std::max<Heap>(tuning::kRowTile(), 2 * tuning::kSlice * threads())),
        marker_(problem.machine.simd),
        far_marker_(marker_),
        meter_(problem.keep_alive) {
    for (unsigned page = 0; page != kOwnPages; ++page) pages_.emplace_back(problem, start);
  }

  void append_to(Values& out, Heap first, std::size_t count) override {
    out.append(values_.view(first, count));
  }
  [[nodiscard]] std::string_view name() const override { return kOneHotKernel.name; }

 private:
  static constexpr unsigned kOwnPages = sizeof(T) == 1 ? 0 : kPages;
  static constexpr Heap kBlock = 64;

  // A slice's rows lie together, so that two threads never write to one cache line.
  struct FarRows {
    std::size_t words = 0;
    std::vector<std::uint64_t> cells;
    std::uint64_t* slice(std::size_t index) { return &cells[index * words * tuning::kSlice]; }
  };

  static std::uint64_t largest_allowed() {
    if (kPages > 0) return kPages * page_values() - 1;
    return sizeof(T) == 2 ? tuning::kShortCellValues() - 1 : History<T>::kNoHeap;
  }

  [[nodiscard]] std::size_t words() const { return largest_ / 64 + 1; }
  [[nodiscard]] Heap tile_size(Heap /*first*/) const override { return tile_size_; }

  void make_room(Heap needed, Heap filled, Heap end) override {
    values_.make_room(needed, filled, end);
    for (auto& page : pages_) page.make_room(needed, filled, end);
  }

  // Brings the pages and the marker up to these finished values.
  void note(Heap first, std::size_t count) {
    const std::span<const T> values = values_.view(first, count);
    largest_ = std::max<std::size_t>(largest_, largest_of(values));
    marker_.note(first, largest_);
    for (unsigned page = 0; page != kOwnPages; ++page) {
      const auto size = static_cast<T>(page_values());
      const auto base = static_cast<T>(page * size);
      std::ranges::transform(values, pages_[page].at(first),
                             [=](T value) { return page_byte(value, base, size); });
    }
  }

  void mark(const PageMarker& marker, Heap first, std::size_t count, Moves moves, std::size_t words,
            std::size_t stride, std::uint64_t* rows) {
    if constexpr (kPages == 0) {
      scatter(values_.at(first), first, count, moves, words, stride, rows);
    } else if constexpr (kOwnPages == 0) {
      marker.mark_rows({values_.at(first)}, first, count, moves, stride, rows);
    } else {
      Pages pages{};
      for (unsigned page = 0; page < kPages; ++page) pages[page] = pages_[page].at(first);
      marker.mark_rows(pages, first, count, moves, stride, rows);
    }
  }

  std::size_t plan_far(const Tile& tile, Heap /*filled*/) override {
    if (moves_between(moves_, tile.far_from, tile.end).size() < tuning::kFewestFarMoves()) return 0;
    far_marker_ = marker_;
    far_rows_[tile.slot].words = words();
    far_rows_[tile.slot].cells.resize(words() * tile_size_);
    return ceil_div(tile.size(), tuning::kSlice);
  }

  void mark_far(const Tile& tile, std::size_t piece) override {
    FarRows& far = far_rows_[tile.slot];
    const Heap first = tile.first + piece * tuning::kSlice;
    const std::size_t count = std::min(tuning::kSlice, tile.end - first);
    std::fill_n(far.slice(piece), far.words * tuning::kSlice, 0);
    mark(far_marker_, first, count, moves_between(moves_, tile.far_from, first + count), far.words,
         tuning::kSlice, far.slice(piece));
  }

  bool fill(const Tile& tile) override {
    for (Heap first = tile.first; first < tile.end; first += kBlock) {
      rows_.assign((words() + 2) * kBlock, 0);  // A block's values climb by at most one word.
      if (tile.far_from != kNoLimit) copy_far_rows(far_rows_[tile.slot], first - tile.first);
      mark(marker_, first, kBlock, moves_between(moves_, kBlock, std::min(tile.far_from, first + kBlock)),
           words(), kBlock, rows_.data());
      if (!fill_block(first)) return false;
      meter_.add(kBlock * moves_.size());
      note(first, kBlock);
    }
    return true;
  }

  void copy_far_rows(FarRows& far, Heap offset) {
    const std::uint64_t* cells = far.slice(offset / tuning::kSlice) + offset % tuning::kSlice;
    for (std::size_t w = 0; w < far.words; ++w)
      std::copy_n(cells + w * tuning::kSlice, kBlock, &rows_[w * kBlock]);
  }

  bool fill_block(Heap first) {
    T* values = values_.at(first);
    std::uint64_t* rows = rows_.data();
    const Moves near = moves_between(moves_, 0, kBlock);
    const std::uint64_t most = largest_allowed();
    for (Heap i = 0; i < kBlock; ++i) {
      const Moves legal = first == 0 ? moves_between(near, 0, i + 1) : near;
      for (const Heap move : legal) {
        set_row_bit(rows, kBlock, i, *(values + i - move));
      }
      const std::uint64_t mex = row_mex(rows, kBlock, i);
      if (mex > most) return false;
      values[i] = static_cast<T>(mex);
    }
    return true;
  }

  std::vector<Heap> moves_;
  History<T> values_;
  std::vector<History<std::uint8_t>> pages_;
  Heap tile_size_;
  std::size_t largest_ = 0;
  PageMarker marker_;
  PageMarker far_marker_;  // A copy that stays still while other threads read it.
  WorkMeter meter_;
  std::array<FarRows, 2> far_rows_;
  std::vector<std::uint64_t> rows_;
};

}  // namespace sgtab
