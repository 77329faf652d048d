// Values are checked a slab at a time: a stretch of heaps in memory, with all the earlier ones that their
// moves can reach. Threads share a slab in pieces. A screen (see screen.hpp), if there is one, passes most
// heaps, and the definition takes the rest. Work is counted in steps, each about one option visited.
#include "verify/checker.hpp"

#include <mutex>
#include <ranges>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "verify/definition.hpp"
#include "verify/screen.hpp"

namespace sgtab::verifying {
namespace {

constexpr Threshold kShortestSlab{1 << 24, 512};
constexpr std::uint64_t kStepsBetweenLooks = 1 << 22;
constexpr double kStepsOfScreen = 1 << 28;  // In one call, during which the job can't stop.
constexpr double kFewestStepsPerHeap = 64;
constexpr Heap kPiecesPerThread = 16;
constexpr Threshold kFewestScreened{4096, 64};

std::uint64_t as_kind(std::uint64_t value, Kind kind) {
  return kind == Kind::outcome ? std::min<std::uint64_t>(value, 1) : value;
}

/// Counts heaps as progress, and lets the job stop, once in so many steps.
class Pulse {
 public:
  Pulse(Job& job, bool counts) : job_(job), counts_(counts) {}

  void add(Heap heaps, std::uint64_t steps) {
    heaps_ += heaps;
    steps_ += steps + 1;
    if (steps_ >= kStepsBetweenLooks) beat();
  }
  void beat() {
    if (counts_) job_.add_progress(heaps_);
    heaps_ = 0;
    steps_ = 0;
    job_.keep_alive();
    job_.throw_if_stopped();
  }

 private:
  Job& job_;
  bool counts_;
  Heap heaps_ = 0;
  std::uint64_t steps_ = 0;
};

Values read_slab(ValueSource& values, Heap first, Heap end, const Game& game, const Checker& checker) {
  Values slab;
  for_each_block(first, end, [&](Heap from, std::size_t count) {
    checker.job.keep_alive();
    const Values block = values.read(from, count);
    if (from == first || block.width() > slab.width()) {
      // While the slab is widened, it is held at both widths.
      const double bytes =
          static_cast<double>(end - first) * (block.width() + (from == first ? 0 : slab.width()));
      require_memory("checking " + quote(game.text()), bytes, checker.machine.memory);
      slab.widen(block.width());
      slab.reserve(end - first);
    }
    slab.append(block, 0, count);
  });
  return slab;
}

/// The cheapest screen that fits the memory, if any does.
class BestScreen {
 public:
  BestScreen(const Values& cells, std::span<const Heap> moves, Kind kind, std::uint64_t memory) {
    const Screened table{cells, moves, kind,
                         cells.visit([](auto all) -> std::uint64_t { return largest_of(all); })};
    const double spare =
        static_cast<double>(memory) - static_cast<double>(cells.bytes().size() + moves.size_bytes());
    std::optional<ScreenOffer> best;
    for (const auto offer_screen : {offer_flag_screen, offer_sieve_screen, offer_residue_screen}) {
      std::optional<ScreenOffer> offer = offer_screen(table);
      const bool fits = offer && offer->bytes <= std::max(spare, 0.0);
      if (fits && (!best || offer->steps_per_heap < best->steps_per_heap)) best = std::move(offer);
    }
    if (!best) return;
    screen_ = best->make();
    stretch_ = static_cast<Heap>(kStepsOfScreen / std::max(best->steps_per_heap, kFewestStepsPerHeap)) + 1;
  }

  /// As Screen::count_right(), but it may stop early, so that the job can.
  [[nodiscard]] Heap count_right(Heap first, Heap end) const {
    return screen_ ? screen_->count_right(first, std::min(end, first + stretch_)) : 0;
  }

 private:
  std::unique_ptr<Screen> screen_;
  Heap stretch_ = 0;
};

/// The heaps to check: all before `end`, or a sample of `count`.
struct Places {
  Heap count;
  Heap end;

  Heap operator[](Heap i) const { return count == end ? i : sampled_place(i, count, end); }
  [[nodiscard]] Heap count_before(Heap heap) const {
    const auto is_before = [&](Heap i) { return i < count && (*this)[i] < heap; };
    return *std::ranges::partition_point(std::views::iota(Heap{0}, count + 1), is_before);
  }
};

/// The first wrong value that any thread has found.
class FirstWrong {
 public:
  [[nodiscard]] bool is_before(Heap heap) const { return heap_.load(std::memory_order_relaxed) < heap; }
  /// Once the threads are done.
  [[nodiscard]] const std::optional<WrongValue>& found() const { return found_; }

  void add(const WrongValue& wrong) {
    const std::scoped_lock lock(mutex_);
    if (wrong.heap > heap_) return;
    heap_ = wrong.heap;
    found_ = wrong;
  }

 private:
  std::atomic<Heap> heap_ = kNoLimit;
  std::mutex mutex_;
  std::optional<WrongValue> found_;
};

/// Values in memory, from heap `first` on: some heaps to check, and all that their moves can reach.
struct Slab {
  const Statement& statement;
  Kind kind;
  const Values& cells;
  Heap first;
  const std::optional<BestScreen>& screen;  ///< Only if every heap is checked.
  Places places;

  /// Checks places[i] for each i from `from` to before `to`.
  void check(Heap from, Heap to, Job& job, FirstWrong& wrong) const {
    const std::unique_ptr<Definition> definition = statement.over(cells, first);
    Pulse pulse(job, true);
    for (Heap i = from; i < to && !wrong.is_before(places[i]);) {
      const Heap heap = places[i];
      const Heap passed = screen ? screen->count_right(heap - first, to - first) : 0;
      if (passed > 0) {
        pulse.add(passed, kStepsBetweenLooks);
        i += passed;
        continue;
      }
      const std::uint64_t right = as_kind(definition->value(heap), kind);
      pulse.add(1, definition->take_steps());
      if (right != cells[heap - first]) wrong.add({heap, cells[heap - first], right, i});
      ++i;
    }
    pulse.beat();
  }
};

}  // namespace

std::uint64_t sampled_place(std::uint64_t i, std::uint64_t count, std::uint64_t size) {
  if (i + 1 == count) return size - 1;
  const auto edge = [&](std::uint64_t k) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(k) * size / count);
  };
  // Scattered, because evenly spaced places could all fall on one phase of a period.
  constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  const std::uint64_t scattered = ((i + 1) * kGoldenRatio) >> 16;
  return edge(i) + scattered % (edge(i + 1) - edge(i));
}

std::optional<WrongValue> Checker::first_wrong(const Game& game, Kind kind, ValueSource& values, Heap end,
                                               std::optional<Heap> sample) const {
  const std::unique_ptr<Statement> statement = statement_of(game, end);
  const Heap reach = std::min(game.traits().longest_move.value_or(end - 1), end - 1) + 1;
  const Places places{std::min(sample.value_or(end), end), end};
  const std::optional<std::span<const Heap>> moves = statement->moves_to_screen();

  FirstWrong wrong;
  for (Heap done = 0; done < places.count && !wrong.found();) {
    const Heap first = saturating_sub(places[done], reach);
    const Heap slab_end = std::min(end, places[done] + std::max(reach, kShortestSlab()));
    const Heap in_slab = places.count_before(slab_end) - done;
    const Values cells = read_slab(values, first, slab_end, game, *this);
    std::optional<BestScreen> screen;
    if (moves && places.count == end && in_slab >= kFewestScreened())
      screen.emplace(cells, *moves, kind, machine.memory);

    const Slab slab{*statement, kind, cells, first, screen, places};
    const std::size_t pieces =
        machine.threads == 1 ? 1 : std::min<Heap>(in_slab, kPiecesPerThread * machine.threads);
    parallel_for_each(machine.threads, pieces, [&](std::size_t piece) {
      slab.check(done + in_slab * piece / pieces, done + in_slab * (piece + 1) / pieces, job, wrong);
    });
    done += in_slab;
  }
  return wrong.found();
}

HeldValues Checker::compute(const Game& game, Kind kind, Heap count) const {
  const std::unique_ptr<Statement> statement = statement_of(game, count);
  const Kind computed = game.traits().outcomes_suffice ? kind : Kind::value;
  Values values(statement->fits_bytes(computed) ? 1 : std::max(width_for(count), 4U), 0);
  require_memory("recomputing " + quote(game.text()), static_cast<double>(count) * values.width(),
                 machine.memory);
  values.resize(count);
  const std::unique_ptr<Definition> definition = statement->over(values, 0);
  values.edit([&]<class T>(std::span<T> cells) {
    Pulse pulse(job, false);
    for (Heap heap = 0; heap < count; ++heap) {
      cells[heap] = static_cast<T>(as_kind(definition->value(heap), computed));
      pulse.add(1, definition->take_steps());
    }
  });
  return {0, std::move(values)};
}

}  // namespace sgtab::verifying
