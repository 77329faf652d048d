// A heap's far marks, near marks and unsplit moves are ORed into one row of bits, and its open values are
// tried in rising order. Most heaps need no search: the first is a common value that the marks rule out.

#include "kernels/codes/masked_block.hpp"
#include "games/codes/code_game.hpp"

namespace sgtab {

MaskedBlock::MaskedBlock(const Problem& problem, OctalTable& table, SplitSearch& search)
    : code_(code_of(problem.game())),
      unsplit_(code_),
      split_places_(code_.places_with(Code::kTwoHeaps)),
      table_(table),
      search_(search),
      far_(code_, problem.machine),
      near_(problem.machine.simd) {}

void MaskedBlock::start(Heap first) {
  first_ = first;
  is_outgrown_ = false;
  const ValueIndex& index = table_.index();
  far_.mark({first, search_.depth(), &index, table_.mask().value()});
  row_.resize(index.values() / 64);
  const std::span<const RareHeap> near = table_.rare_heaps_before(size());
  // Where most rare heaps are far, their marks leave few values open, and scanning for those is cheaper.
  const bool near_ones_matter = near.size() * tuning::kRareForEachNear >= table_.rare_heaps().size();
  // A mark never raises the depth, so it may come only from a split within it.
  const bool are_within_depth = near.empty() || near.back().heap <= search_.depth();
  marks_near_ = near_ones_matter && first >= size() && are_within_depth;
  if (marks_near_) near_.start_block(near, row_.size());
  listed_rare_ = table_.rare_heaps_before(std::min(first, index.reach())).size();
}

Heap MaskedBlock::fill(Heap from, Heap end) {
  Heap next = from;
  const auto fill_heaps = [&] {
    next = row_.size() == 1 ? fill_rows<1>(from, end) : fill_rows<0>(from, end);
  };
  if (end == first_ + size()) {
    far_.mark_ahead_beside(std::ref(fill_heaps));
  } else {
    fill_heaps();
  }
  return next;
}

// A row of one word stays in a register. 0 stands for any number.
template <std::size_t kWords>
Heap MaskedBlock::fill_rows(Heap from, Heap end) {
  std::uint64_t only_word = 0;
  std::uint64_t* const row = kWords == 1 ? &only_word : row_.data();
  const std::size_t words = kWords == 1 ? 1 : row_.size();
  const std::span<const Heap> near_places = marks_near_ ? split_places_ : std::span<const Heap>();
  // The marks take no notice of a ban on equal parts, whose value is 0.
  const Heap zero_is_sure_from =
      code_.splits == Code::Splits::unequal ? 2 * (table_.index().reach() + size()) : 0;
  Nimber* own = table_.cell(from);
  for (Heap heap = from; heap < end; ++heap, ++own) {
    const std::size_t i = heap - first_;
    for (std::size_t w = 0; w < words; ++w) row[w] = far_.options(i, w);
    if (marks_near_) near_.mark_total(i, own);
    for (const Heap place : near_places) {
      for (std::size_t w = 0; place <= i && w < words; ++w) row[w] |= near_.row(i - place)[w];
    }
    if (heap < zero_is_sure_from && heap % 2 == 0) row[0] &= ~std::uint64_t{1};
    unsplit_.for_each_value(heap, own, [&](Nimber value) {
      row[kWords == 1 ? 0 : value / 64] |= std::uint64_t{1} << value % 64;
    });

    std::size_t w = 0;
    std::uint64_t open = ~row[0];
    for (;; open &= open - 1) {
      while (open == 0) {
        ++w;
        open = w < words ? ~row[kWords == 1 ? 0 : w] : ~std::uint64_t{0};  // Past the row, all is open.
      }
      *own = table_.checked(64 * w + static_cast<std::size_t>(std::countr_zero(open)));
      // The far and near marks between them have tried every rare heap.
      const bool is_settled =
          far_.is_ruled_out(i, *own) && marks_near_ && table_.rare_heaps().size() == listed_rare_;
      if (is_settled) break;
      if (is_split(heap, *own)) continue;
      if (table_.mask()->is_rare(*own, heap)) table_.add_rare(heap, *own);
      break;
    }
    is_outgrown_ = w >= words;
    if (is_outgrown_) return heap + 1;
  }
  return end;
}

// Whether some split gives an unmarked value.
bool MaskedBlock::is_split(Heap heap, Nimber value) {
  const SplitHeap at = table_.at(heap);
  if (far_.is_ruled_out(heap - first_, value)) {
    return (!marks_near_ && search_.scan(at, value, heap - first_)) ||
           is_rare_split(at, value, table_.rare_heaps().subspan(listed_rare_));
  }
  std::ignore = search_.take_cost();
  const bool is_common = !table_.mask()->is_rare(value, heap);
  const bool found =
      is_common ? is_rare_split(at, value, table_.rare_heaps()) : search_.find_witness(at, value);
  if (!found && !is_common && heap / 2 > table_.reach()) table_.run_off(heap);
  far_.charge(value, search_.take_cost());
  return found;
}

// A deep find needs a scan, which tells how deep the shallowest is.
bool MaskedBlock::is_rare_split(const SplitHeap& at, Nimber value, std::span<const RareHeap> heaps) {
  const Heap part = heaps.empty() ? 0 : search_.probe(at, value, heaps);
  return part != 0 && (part <= search_.depth() || search_.scan(at, value, part));
}

}  // namespace sgtab
