#include "verify/checker.hpp"

#include <mutex>
#include <ranges>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "verify/definition.hpp"
#include "verify/subtraction/screen.hpp"

namespace sgtab::verifying {
namespace {

constexpr Threshold kShortestSlab{1 << 24, 512};
constexpr std::uint64_t kStepsBetweenLooks = 1 << 22;
constexpr double kStepsOfScreen = 1 << 28;
constexpr Threshold kFewestScreened{4096, 64};

std::uint64_t as_kind(std::uint64_t value, Kind kind) {
  return kind == Kind::outcome ? std::min<std::uint64_t>(value, 1) : value;
}

// Keeps an absurd value from taking all memory. A wrong value comes before any heap that it could mislead.
std::uint64_t largest_sensible(const Game& game, Heap end) {
  return game.is_code() ? std::min<Heap>(64 * end + 65536, Heap{1} << 32) : end;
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
    heaps_ = steps_ = 0;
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
      const double bytes =
          static_cast<double>(end - first) * (block.width() + (from == first ? 0 : slab.width()));
      require_memory("checking " + quote(game.text), bytes, checker.machine.memory);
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
      if (offer && offer->bytes <= std::max(spare, 0.0) &&
          (!best || offer->steps_per_heap < best->steps_per_heap))
        best = std::move(offer);
    }
    if (!best) return;
    screen_ = best->make();
    stretch_ = static_cast<Heap>(kStepsOfScreen / std::max(best->steps_per_heap, 64.0)) + 1;
  }

  /// As Screen::count_right(), but it may stop early, so that the job can.
  [[nodiscard]] Heap count_right(Heap first, Heap end) const {
    return screen_ ? screen_->count_right(first, std::min(end, first + stretch_)) : 0;
  }

 private:
  std::unique_ptr<Screen> screen_;
  Heap stretch_ = 0;
};

}  // namespace

std::uint64_t sampled_place(std::uint64_t i, std::uint64_t count, std::uint64_t size) {
  if (i + 1 == count) return size - 1;
  const auto edge = [&](std::uint64_t k) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(k) * size / count);
  };
  return edge(i) + ((i + 1) * 0x9E37'79B9'7F4A'7C15 >> 16) % (edge(i + 1) - edge(i));
}

std::optional<WrongValue> Checker::first_wrong(const Game& game, Kind kind, ValueSource& values, Heap end,
                                               std::optional<Heap> sample) const {
  const Amounts amounts(game, end - 1);
  const Heap reach = game.has_finite_moves() ? std::min(game.moves.largest() + 1, end) : end;
  const Heap count = std::min(sample.value_or(end), end);
  const auto heap_at = [&](Heap i) { return count == end ? i : sampled_place(i, count, end); };
  std::optional<WrongValue> wrong;
  std::atomic<Heap> first_wrong_heap = kNoLimit;
  std::mutex mutex;
  for (Heap done = 0; done < count && !wrong;) {
    const Heap first = saturating_sub(heap_at(done), reach);
    const Heap slab_end = std::min(end, heap_at(done) + std::max(reach, kShortestSlab()));
    const Heap in_slab = *std::ranges::partition_point(std::views::iota(done, count + 1), [&](Heap i) {
      return i < count && heap_at(i) < slab_end;
    }) - done;
    const std::size_t pieces = machine.threads == 1 ? 1 : std::min<Heap>(in_slab, Heap{16} * machine.threads);
    const Values slab = read_slab(values, first, slab_end, game, *this);
    std::optional<BestScreen> screen;
    if (!game.is_code() && amounts.runs.empty() && count == end && in_slab >= kFewestScreened())
      screen.emplace(slab, amounts.singles, kind, machine.memory);
    slab.visit([&]<class T>(std::span<const T> cells) {
      parallel_for_each(machine.threads, pieces, [&](std::size_t piece) {
        Definition<T> definition(game, amounts, cells.data(), first, largest_sensible(game, end));
        Pulse pulse(job, true);
        for (Heap i = done + in_slab * piece / pieces, stop = done + in_slab * (piece + 1) / pieces; i < stop;
             ++i) {
          const Heap heap = heap_at(i);
          if (heap > first_wrong_heap.load(std::memory_order_relaxed)) break;
          if (const Heap passed = screen ? screen->count_right(heap - first, stop - first) : 0; passed > 0) {
            pulse.add(passed, kStepsBetweenLooks);
            i += passed - 1;
            continue;
          }
          const std::uint64_t right = as_kind(definition.value(heap), kind);
          pulse.add(1, definition.take_steps());
          if (right == cells[heap - first]) continue;
          const std::scoped_lock lock(mutex);
          if (heap < first_wrong_heap) wrong = {first_wrong_heap = heap, cells[heap - first], right, i};
        }
        pulse.beat();
      });
    });
    done += in_slab;
  }
  return wrong;
}

HeldValues Checker::compute(const Game& game, Kind kind, Heap count) const {
  const bool fits_bytes =
      game.has_finite_moves() && (kind == Kind::outcome || game.moves.count_bound(count) < 256);
  Values values(fits_bytes ? 1 : std::max(width_for(count), 4U), 0);
  require_memory("recomputing " + quote(game.text), static_cast<double>(count) * values.width(),
                 machine.memory);
  values.resize(count);
  const Amounts amounts(game, count - 1);
  values.edit([&]<class T>(std::span<T> cells) {
    Definition<T> definition(game, amounts, cells.data(), 0, kNoLimit);
    Pulse pulse(job, false);
    for (Heap heap = 0; heap < count; ++heap) {
      cells[heap] = static_cast<T>(as_kind(definition.value(heap), game.is_code() ? Kind::value : kind));
      pulse.add(1, definition.take_steps());
    }
  });
  return {0, std::move(values)};
}

}  // namespace sgtab::verifying
