#include "survey/unit_solver.hpp"

#include <bit>

#include "base/fail.hpp"
#include "kernels/plan.hpp"
#include "run/units.hpp"
#include "survey/batch_kernels.hpp"

namespace sgtab {
namespace {

// Fewer games than this are quicker some other way than in a vector of their own. The stepping kernel beats a
// quarter of a vector, and on sets of up to four moves even a full one.
std::size_t fewest_sliced(const Batch& batch) {
  const auto all_have_at_most = [&](std::size_t moves) {
    return !batch.few.empty() && std::ranges::all_of(batch.few, [=](const FewMoves& few) {
      return few.count != 0 && few.count <= moves;
    });
  };
  if (all_have_at_most(4)) return kNoLimit;
  return all_have_at_most(FewMoves::kMost) ? 64 : 6;
}

// Batch kernels look as far as they like, so the limit is applied to what they find. A single range of moves
// is proved by its closed form, whatever the limit; it is left to the tail, which knows that.
bool is_within(Heap limit, const Batch& batch, std::size_t i, const Repeat& repeat) {
  const Heap window =
      batch.masks[i] != 0 ? static_cast<Heap>(std::bit_width(batch.masks[i])) : batch.few[i].list().back();
  return repeat.end() + window <= limit;
}

bool is_batch_kernel(const std::string& name) {
  return lower_case(name) == kBitSlicedName || lower_case(name) == kSteppingName;
}

struct BatchTooSlow {};

}  // namespace

UnitSolver::UnitSolver(const Numbering& family, Job& job)
    : family_(family),
      job_(job),
      options_(job.options()),
      machine_(machine_for(options_)),
      batch_kernel_(is_batch_kernel(options_.kernel) ? lower_case(options_.kernel) : ""),
      sequence_kernel_(is_batch_kernel(options_.kernel) ? "" : options_.kernel),
      lone_(job, machine_, sequence_kernel_, has_profiles(family, options_.kind)) {
  check_fit(family.batch(family.size() - 1, 1));
  const Rule last = family.rule(family.size() - 1);
  std::ignore =
      Plan(last, options_.kind, limit_for(options_, Game::of(last)) - 1, machine_, sequence_kernel_);
}

bool UnitSolver::uses(std::string_view batch_kernel) const {
  return sequence_kernel_.empty() && (batch_kernel_.empty() || batch_kernel_ == batch_kernel);
}

void UnitSolver::check_fit(const Batch& batch) const {
  const bool sliced = batch_kernel_ == kBitSlicedName;
  for (std::size_t i = 0; i < batch.size() && !batch_kernel_.empty(); ++i) {
    if (sliced ? batch.masks[i] != 0 : batch.few_moves(i).count != 0) continue;
    fail(Fault::input, "the {} kernel is only for sets of {}, not {}", batch_kernel_,
         sliced ? "moves up to 64"
                : fmt::format("at most {} moves up to {}", FewMoves::kMost, FewMoves::kLargest),
         quote(family_.rule(batch.first + i).text()));
  }
}

BatchResults UnitSolver::solve(const Batch& batch, std::uint64_t unit) const {
  check_fit(batch);
  UnitProgress progress(job_, unit, batch, has_profiles(family_, options_.kind));
  try {
    run_batch_kernels(batch, progress);
    solve_tail(batch, progress);
  } catch (const Error& error) {
    if (error.fault() != Fault::file) progress.save();
    throw;
  } catch (const std::bad_alloc&) {
    progress.save();
    throw;
  }
  return progress.take_results();
}

// The whole unit at once keeps the vectors full, but has nothing to save until it ends. So if a slow one is
// due to save or to stop, it starts again in slices.
void UnitSolver::run_batch_kernels(const Batch& batch, UnitProgress& progress) const {
  const Clock::time_point patient_until = Clock::now() + longest_stretch();
  const auto give_up_if_due = [&] {
    job_.keep_alive();
    const bool is_due = job_.must_stop() || job_.is_past_time_limit() || progress.save_is_due();
    if (is_due && Clock::now() >= patient_until) throw BatchTooSlow();
  };
  if (progress.batched() == 0) {
    try {
      return progress.add_batched(batch_results(batch, give_up_if_due));
    } catch (const BatchTooSlow&) {
      job_.throw_if_stopped();
    }
  }
  constexpr Threshold kSliceRules{1024, 64};
  while (progress.batched() < batch.size()) {
    const std::size_t count = std::min(kSliceRules(), batch.size() - progress.batched());
    const Batch slice = family_.batch(batch.first + progress.batched(), count);
    progress.add_batched(batch_results(slice, [&] { job_.keep_alive(); }));
    job_.note_work();
    if (progress.save_is_due()) progress.save();
    job_.throw_if_stopped();
  }
}

std::vector<Repeat> UnitSolver::batch_results(const Batch& batch, const KeepAlive& keep_alive) const {
  std::vector<Repeat> results(batch.size());
  if (uses(kBitSlicedName)) {
    const std::size_t fewest = batch_kernel_.empty() ? fewest_sliced(batch) : 1;
    solve_bit_sliced(batch, options_.kind, machine_.simd, fewest, results, keep_alive);
  }
  if (uses(kSteppingName)) solve_by_stepping(batch, options_.kind, machine_.simd, results, keep_alive);
  for (std::size_t i = 0; options_.limit && i < results.size(); ++i) {
    if (results[i].period != 0 && !is_within(*options_.limit, batch, i, results[i])) results[i] = {};
  }
  return results;
}

void UnitSolver::solve_tail(const Batch& batch, UnitProgress& progress) const {
  const std::vector<std::size_t> tail = progress.unsettled();
  if (tail.empty()) return;
  const auto solve_one = [&](std::uint64_t rule) {
    const LoneResult found = lone_.solve(family_.rule(batch.first + rule), batch.first + rule);
    progress.settle(rule, found.repeat, found.profile, found.cut);
  };
  std::atomic<std::size_t> taken = 0;
  const auto next = [&]() -> std::optional<std::uint64_t> {
    const std::size_t place = taken++;
    return place < tail.size() ? std::optional(tail[place]) : std::nullopt;
  };
  const auto workers = static_cast<unsigned>(std::min<std::size_t>(machine_.threads, tail.size()));
  run_units(job_, {machine_.threads, workers, solve_one}, next);
}

}  // namespace sgtab
