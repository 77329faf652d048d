#pragma once

#include <memory>
#include <string_view>

#include "base/arithmetic.hpp"
#include "base/bytes.hpp"
#include "base/keep_alive.hpp"
#include "base/simd.hpp"
#include "games/game.hpp"
#include "sgtab/options.hpp"

namespace sgtab {

/// A kernel restarts at a multiple of this, so that words of bits and vectors stay aligned.
constexpr Heap kRestartStep = 64;

struct Machine {
  unsigned threads = 1;
  std::uint64_t memory = kNoLimit;
  SimdTarget simd = SimdTarget::scalar;
};

struct Problem {
  Rule rule;
  Kind kind = Kind::value;
  Heap last = 0;
  Machine machine;
  /// Keep only the game's window of values. A sliding kernel may be run past `last`.
  bool slides = false;
  /// For a sliding octal game, which has no window: how many of the first values to keep, and of the latest.
  Heap ends_kept = 0;
  /// A kernel calls this several times a second. If it throws, the kernel may still be read, but no more.
  KeepAlive keep_alive = [] {};

  [[nodiscard]] const Game& game() const { return Game::of(rule); }
  /// How many values behind the next heap a kernel keeps; also the largest move that it must know.
  [[nodiscard]] Heap kept() const { return slides ? game().window().value_or(ends_kept) : last + 1; }
  /// A kernel restarts at a multiple of this. One heap of a code that isn't octal can take a second.
  [[nodiscard]] Heap restart_step() const {
    return game().is_code() && !game().code().is_octal() ? 1 : kRestartStep;
  }
  /// How many cells a History takes.
  [[nodiscard]] double cells() const {
    return slides ? 1.5 * static_cast<double>(kept()) + 4 * kBlockHeaps : static_cast<double>(kept());
  }
  /// What a list of the moves takes.
  [[nodiscard]] double bytes_of_moves() const { return sizeof(Heap) * game().moves.count_bound(kept()); }
  /// Throws OutOfMemory if the machine has less.
  void require_memory(double bytes) const;
};

/// Where a kernel begins. `earlier` holds the kept values before `heap`, and is read only on construction.
struct Start {
  Heap heap = 0;
  ValueSource* earlier = nullptr;
  /// For a sliding octal game: the first Problem::ends_kept values. Null if `earlier` has all.
  ValueSource* head = nullptr;
  Heap depth = 0;  ///< As Kernel::depth().
  Bytes memo{};    ///< What Kernel::memo() gave in an earlier run, if anything.

  [[nodiscard]] Heap first_kept(const Problem& problem) const { return saturating_sub(heap, problem.kept()); }
};

/// Computes the values of one game in order.
class Kernel : public ValueSource {
 public:
  /// Computes the heaps before `end`. Afterwards the source holds them, back to Problem::kept() heaps before
  /// the previous call's `end`. Only a rung of a ladder returns false: the values have outgrown it.
  [[nodiscard]] virtual bool advance_to(Heap end) = 0;
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// For an octal game: SparseSpace::depth, up to the last call's `end`.
  [[nodiscard]] virtual Heap depth() const { return 0; }
  /// What would be slow to work out again from the values on a restart.
  [[nodiscard]] virtual Bytes memo() const { return {}; }
};

/// Only a rung of a ladder returns null: the earlier values have outgrown it.
using MakeKernel = std::unique_ptr<Kernel> (*)(const Problem&, const Start&);

struct KernelType {
  std::string_view name;
  /// What it takes, to finish the sentence "the kernel is only for ...".
  std::string_view purpose;
  bool (*accepts)(const Game&, Kind);
  /// In bytes, as far as that can be known before the values are.
  double (*memory)(const Problem&);
  MakeKernel make;
};

}  // namespace sgtab
