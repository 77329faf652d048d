// Codes with a *tail*, digits that repeat for ever, or a three-heap move. For each *total*, a number of
// tokens that a move may leave, this keeps the set of values of its splits into two, and into three. A heap's
// options are a union of those sets. The moves of a tail reach from heap n all that they reach from one
// tail's length before, so their union is only added to.
//
// In 0.[4] a move takes any number of tokens and splits the rest, and G(1..5) = 0 0 1 1 2. The totals 2 to 5
// give {0}, {0}, {0, 1} and {1}, so G(6) = 2. Heap 7 adds only the total 6, with {0, 1, 2}, so G(7) = 3.

#include <bit>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "games/codes/code_game.hpp"
#include "kernels/codes/routines.hpp"
#include "kernels/codes/triple_sums.hpp"
#include "kernels/kernel_types.hpp"

namespace sgtab {
namespace {

constexpr std::size_t kBytesForEachHeap = 12;  // While a vector doubles.

class SetsKernel final : public Kernel {
 public:
  SetsKernel(const Problem& problem, const Start& start)
      : problem_(problem),
        code_(code_of(problem_.game())),
        most_heaps_(code_.most_heaps()),
        routines_(split_routines(problem.machine.simd)),
        recent_(code_.last_place() + 1),
        tails_(code_.tail.size()),
        meter_(problem.keep_alive) {
    restart(start);
  }

  bool advance_to(Heap end) override {
    while (catch_up()) problem_.keep_alive();
    settled_memo_ = memo();
    while (values_.size() < end) {
      const Heap heap = values_.size();
      meter_.add(most_heaps_ == 1 ? 1 : heap * (most_heaps_ == 2 ? 1 : bound_));
      add_pairs(heap);
      add_triples(heap);
      extend_tail(heap);
      add_value(mex(heap));
    }
    settled_memo_.reset();
    return true;
  }

  // The tails' sets come from every split of every heap so far, so a checkpoint saves them.
  [[nodiscard]] Bytes memo() const override {
    if (settled_memo_) return *settled_memo_;
    if (!has_slow_tails()) return {};
    ByteWriter out(tails_end_);
    for (const Tail& tail : tails_) {
      const std::span<const std::uint64_t> words = tail.options.words();
      out.put_all(tail.full_words, std::vector(words.begin(), words.end()));
    }
    return out.bytes();
  }

  bool catch_up() override {
    if (given_.empty()) return false;
    replay(given_[values_.size()]);
    if (values_.size() == given_.size()) given_ = {};
    return true;
  }

  void append_to(Values& out, Heap first, std::size_t count) override {
    out.append(std::span<const std::uint32_t>(given_.empty() ? values_ : given_).subspan(first, count));
  }

  [[nodiscard]] std::string_view name() const override { return kSetsKernel.name; }

 private:
  struct Splits {
    ValueSet two;  // Unless all_pairs_ has it.
    ValueSet three;
  };
  struct Tail {
    ValueSet options;
    std::size_t full_words = 0;  // The first words, in which every value is an option.
  };

  [[nodiscard]] const ValueSet& pairs(Heap total) const {
    return most_heaps_ == 3 ? all_pairs_[total] : recent_[total % recent_.size()].two;
  }
  [[nodiscard]] const ValueSet& triples(Heap total) const { return recent_[total % recent_.size()].three; }

  // No later heap's value lies in the words before this, so that pairs there need no marks.
  [[nodiscard]] std::size_t first_open_word() const {
    if (tails_.empty() || most_heaps_ == 3) return 0;
    return std::ranges::min_element(tails_, {}, &Tail::full_words)->full_words;
  }

  [[nodiscard]] ValueSet split_in_two(Heap total) const {
    const Heap parts = total / 2;
    const unsigned threads = parts >= tuning::kLeastSharedSums() ? problem_.machine.threads : 1;
    const auto floor = static_cast<std::uint32_t>(64 * first_open_word());
    const std::span<const std::uint32_t> smaller = std::span(values_).first(total);
    std::vector<ValueSet> pieces(threads);
    parallel_for_each(threads, threads, [&](std::size_t piece) {
      pieces[piece] = ValueSet(bound_);
      routines_.mark_splits(smaller.data(), smaller.data() + smaller.size(), parts * piece / threads + 1,
                            parts * (piece + 1) / threads, floor, pieces[piece].words().data());
    });
    for (unsigned piece = 1; piece < threads; ++piece) pieces[0].add(pieces[piece], floor / 64);
    return std::move(pieces[0]);
  }

  [[nodiscard]] bool has_slow_tails() const { return !tails_.empty() && most_heaps_ > 1; }

  // Works out only those sets of the earlier heaps that later ones read. Where the memo ends before the
  // given values do, the rest costs what computing them did, and is left to catch_up().
  void restart(const Start& start) {
    read_memo(start);
    first_unmarked_ = tails_.empty() ? start.heap : tails_end_;
    const bool tail_leaves_three =
        std::ranges::any_of(code_.tail, [](unsigned digit) { return digit >= Code::kThreeHeaps; });
    const Heap first_total = saturating_sub(first_unmarked_, code_.last_place());
    first_triples_ = tail_leaves_three ? first_total : saturating_sub(start.heap, code_.last_place());
    // Three heaps are a pair, and a third heap that is the smallest.
    first_pairs_ = std::min(first_total, first_triples_ - (most_heaps_ == 3 ? first_triples_ / 3 : 0));

    const Heap replayed_now = has_slow_tails() ? first_unmarked_ : start.heap;
    for_each_block(0, replayed_now, [&](Heap first, std::size_t count) {
      const Values known = start.earlier->read(first, count);
      for (std::size_t i = 0; i < count; ++i) {
        if (first + i >= first_pairs_ && most_heaps_ > 1) meter_.add(first + i);
        replay(known[i]);
      }
    });
    if (replayed_now == start.heap) return;
    given_.resize(start.heap);
    start.earlier->read(0, start.heap).copy_to(given_.data());
  }

  // Takes the next heap, whose value is known.
  void replay(std::uint64_t value) {
    const Heap heap = values_.size();
    if (heap >= first_pairs_) add_pairs(heap);
    if (heap >= first_triples_) add_triples(heap);
    if (heap >= first_unmarked_) extend_tail(heap);
    add_value(value);
  }

  void read_memo(const Start& start) {
    if (start.memo.empty()) return;
    ByteReader in(start.memo);
    const auto end = in.get<Heap>();
    if (end > start.heap) return;
    tails_end_ = end;
    for (Tail& tail : tails_) {
      in.read(tail.full_words);
      const auto words = in.get<std::vector<std::uint64_t>>();
      tail.options = ValueSet(64 * words.size());
      std::ranges::copy(words, tail.options.words().begin());
    }
  }

  void add_pairs(Heap total) {
    if (most_heaps_ == 2) recent_[total % recent_.size()].two = split_in_two(total);
    if (most_heaps_ < 3) return;
    all_pairs_.resize(total + 1);
    all_pairs_[total] = split_in_two(total);
    all_pairs_[total].trim();
    pair_bytes_ += sizeof(ValueSet) + all_pairs_[total].words().size_bytes();
  }

  void add_triples(Heap total) {
    if (most_heaps_ < 3) return;
    recent_[total % recent_.size()].three = thirds_.of(total, all_pairs_, bound_, problem_.machine.threads);
  }

  void extend_tail(Heap heap) {
    if (tails_.empty()) return;
    Tail& tail = tails_[heap % tails_.size()];
    for (Heap place = code_.digits.size(); place <= code_.last_place() && place < heap; ++place) {
      const unsigned digit = code_.digit(place);
      if ((digit & Code::kOneHeap) != 0) tail.options.add(values_[heap - place]);
      if ((digit & Code::kTwoHeaps) != 0) tail.options.add(pairs(heap - place), tail.full_words);
      if ((digit & Code::kThreeHeaps) != 0) tail.options.add(triples(heap - place), tail.full_words);
    }
    // Heaps of one residue meet the same digit, so they all may take everything, or none may.
    if (heap >= code_.digits.size() && (code_.digit(heap) & Code::kNoHeap) != 0) tail.options.add(0);
    while (~tail.options.word(tail.full_words) == 0) ++tail.full_words;
    tails_end_ = heap + 1;
  }

  [[nodiscard]] std::uint64_t options_word(Heap heap, std::size_t w) const {
    std::uint64_t word = tails_.empty() ? 0 : tails_[heap % tails_.size()].options.word(w);
    if (w == 0 && (code_.digit(heap) & Code::kNoHeap) != 0) word |= 1;
    for (Heap place = 0; place < std::min(code_.digits.size(), heap); ++place) {
      const unsigned digit = code_.digits[place];
      if ((digit & Code::kOneHeap) != 0 && values_[heap - place] / 64 == w)
        word |= std::uint64_t{1} << values_[heap - place] % 64;
      if ((digit & Code::kTwoHeaps) != 0) word |= pairs(heap - place).word(w);
      if ((digit & Code::kThreeHeaps) != 0) word |= triples(heap - place).word(w);
    }
    return word;
  }

  [[nodiscard]] std::uint64_t mex(Heap heap) const {
    for (std::size_t w = tails_.empty() ? 0 : tails_[heap % tails_.size()].full_words;; ++w) {
      const std::uint64_t word = options_word(heap, w);
      if (~word != 0) return 64 * w + static_cast<std::uint64_t>(std::countr_one(word));
    }
  }

  void add_value(std::uint64_t value) {
    const bool fits_32_bits = std::max(value, values_.size()) >> 32 == 0;
    if (!fits_32_bits)
      fail(Fault::limit, "{} is computed only for heaps and values below 2^32", quote(problem_.rule.text()));
    bound_ = std::max(bound_, std::bit_ceil(value + 1));
    const std::size_t set_bytes = (2 * recent_.size() + tails_.size()) * bound_ / 8;
    problem_.require_memory(
        static_cast<double>(kBytesForEachHeap * values_.size() + pair_bytes_ + set_bytes));
    if (most_heaps_ == 3 && !values_.empty())
      thirds_.add_heap(values_.size(), static_cast<std::uint32_t>(value));
    values_.push_back(static_cast<std::uint32_t>(value));
  }

  Problem problem_;
  const Code& code_;
  unsigned most_heaps_;
  SplitRoutines routines_;
  std::vector<std::uint32_t> values_;
  std::size_t bound_ = 1;            // A power of two past all values.
  std::vector<Splits> recent_;       // By total, modulo their number.
  std::vector<ValueSet> all_pairs_;  // By total. Only splits in three need them all.
  std::size_t pair_bytes_ = 0;
  TripleSums thirds_;
  std::vector<Tail> tails_;            // By heap, modulo their number.
  Heap tails_end_ = 0;                 // The heaps whose moves they hold.
  std::optional<Bytes> settled_memo_;  // While a step is under way, or if it failed: the memo from before it.
  WorkMeter meter_;

  // Of a restart: its values until it has caught up, and the first heaps whose sets it works out.
  std::vector<std::uint32_t> given_;
  Heap first_pairs_ = 0;
  Heap first_triples_ = 0;
  Heap first_unmarked_ = 0;
};

bool is_beyond_octal(const Game& game, Kind /*kind*/) {
  const auto* coded = game.as<CodeGame>();
  return coded != nullptr && !coded->code().is_octal();
}

// Where a proved period may end the run, memory is only checked as it is used.
double sets_memory(const Problem& problem) {
  const Code& code = code_of(problem.game());
  const bool may_end_early = code.tail.empty() || code.is_nim() || code.is_laskers_nim();
  return may_end_early ? 0 : kBytesForEachHeap * problem.cells();
}

}  // namespace

const KernelType kSetsKernel{
    .name = "xor-sets",
    .purpose = "codes with a tail or a digit past 7",
    .accepts = &is_beyond_octal,
    .memory = &sets_memory,
    .needs = [](const Game&) { return Needs::all; },
    .shares_work = [](const Problem& problem) { return problem.game().traits().may_split(); },
    .restart_step = 1,
    .make = [](const Problem& problem, const Start& start) -> std::unique_ptr<Kernel> {
      return std::make_unique<SetsKernel>(problem, start);
    },
};

}  // namespace sgtab
