#include "kernels/plan.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/fail.hpp"
#include "kernels/kernel_types.hpp"
#include "kernels/ladder.hpp"
#include "kernels/tuning.hpp"

namespace sgtab {
namespace {

const std::array kKernelTypes{&kReferenceKernel, &kClosedFormKernel, &kOneHotKernel,
                              &kRangesKernel,    &kWitnessKernel,    &kBitsKernel,
                              &kSparseKernel,    &kDenseKernel,      &kSetsKernel};

// A sliding run keeps about this many windows, as snapshots and in the kernels that replay from them.
constexpr Heap kWindowsKept = 24;
// Below this, keeping every value is cheap and makes replays needless.
constexpr Threshold kShortestSlide{1 << 20, 256};
// Starting threads takes longer than such a table does.
constexpr Threshold kShortestShared{16384, 0};
constexpr Threshold kShortestSharedCode{4096, 0};
// Less would leave no room for a block and a long code.
constexpr Threshold kFewestEndsKept{8192, 2048};

const KernelType& general_kernel(Kind kind) { return kind == Kind::outcome ? kBitsKernel : kOneHotKernel; }

const KernelType& forced_kernel(const Problem& problem, const std::string& name) {
  for (const KernelType* type : kKernelTypes) {
    if (type->name != lower_case(name)) continue;
    if (type->accepts(problem.game(), problem.kind)) return *type;
    fail(Fault::input, "the {} kernel is only for {}, not the {}s of {}", type->name, type->purpose,
         kind_name(problem.kind), quote(problem.rule.text()));
  }
  fail(Fault::input, "{} is not a kernel: there are {}", quote(name), fmt::join(kernel_names(), ", "));
}

const KernelType& fastest_kernel(const Problem& problem) {
  const Game& game = problem.game();
  if (game.is_code()) return game.code().is_octal() ? kSparseKernel : kSetsKernel;
  if (kClosedFormKernel.accepts(game, problem.kind)) return kClosedFormKernel;
  if (game.family == Game::Family::all_but) return kRangesKernel;
  const Heap reach = std::min(problem.last, game.window().value_or(kNoLimit));
  const double moves = game.moves.count_bound(reach);
  const double per_range =
      problem.kind == Kind::outcome ? tuning::kOutcomeMovesPerRange : tuning::kMovesPerRange;
  if (moves > per_range * game.moves.run_bound(reach)) return kRangesKernel;
  if (moves >= static_cast<double>(tuning::kFewestDenseMoves()) &&
      moves * tuning::kDenseSpacing >= static_cast<double>(reach)) {
    return kWitnessKernel;
  }
  return general_kernel(problem.kind);
}

}  // namespace

std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  names.reserve(kKernelTypes.size());
  for (const KernelType* type : kKernelTypes) names.emplace_back(type->name);
  return names;
}

Plan::Plan(const Rule& rule, Kind kind, Heap last, const Machine& machine, const std::string& forced)
    : kind_(kind),
      problem_{rule, Game::of(rule).is_code() ? Kind::value : kind, last, machine},
      type_(forced.empty() ? &fastest_kernel(problem_) : &forced_kernel(problem_, forced)),
      on_trial_(forced.empty() && type_ == &kWitnessKernel) {
  if (problem_.game().family == Game::Family::unknown)
    fail(Fault::input, "the game of these values is unknown");
  // The definition of an all-but game reads every earlier heap; only the theory says that a window will do.
  const bool reads_all = type_ == &kReferenceKernel && !problem_.game().has_finite_moves();
  const Heap window = problem_.game().window().value_or(kNoLimit);
  problem_.slides =
      !reads_all && !is_closed_form() && last >= kShortestSlide() && window <= last / kWindowsKept;
  if (type_ == &kSparseKernel || type_ == &kDenseKernel) keep_ends_if_needed();
  if (last < (problem_.game().is_code() ? kShortestSharedCode() : kShortestShared()))
    problem_.machine.threads = 1;
}

// A power of two, so that a run can go on from its checkpoint with about the same memory.
void Plan::keep_ends_if_needed() {
  const auto fits = [&] { return memory() <= static_cast<double>(problem_.machine.memory); };
  if (fits()) return;
  problem_.slides = true;
  problem_.ends_kept = std::bit_floor(problem_.last / 4 + 1);
  while (problem_.ends_kept >= kFewestEndsKept() && !fits()) problem_.ends_kept /= 2;
  problem_.slides = problem_.ends_kept >= kFewestEndsKept();
}

bool Plan::is_closed_form() const { return type_ == &kClosedFormKernel; }

unsigned Plan::kernel_threads() const {
  if (problem_.game().is_code()) return problem_.game().splits() ? problem_.machine.threads : 1;
  const bool has_far_moves = problem_.game().window().value_or(kNoLimit) >= 2 * tuning::kRowTile();
  return has_far_moves && !is_closed_form() ? problem_.machine.threads : 1;
}

double Plan::memory() const {
  const double width = problem_.game().is_code() ? 2 : 1;
  const double snapshots = problem_.slides ? width * kWindowsKept * static_cast<double>(problem_.kept()) : 0;
  return type_->memory(problem_) + snapshots;
}

std::unique_ptr<Kernel> Plan::make_kernel(const Start& start) const {
  problem_.require_memory(memory());
  if (!on_trial_) return type_->make(problem_, start);
  return make_ladder(problem_, start, {&make_witness_on_trial, general_kernel(problem_.kind).make});
}

}  // namespace sgtab
