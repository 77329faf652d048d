#pragma once

#include <optional>

#include "kernels/snapshots.hpp"
#include "period/outcomes.hpp"
#include "period/periodic_source.hpp"
#include "period/search_schedule.hpp"
#include "run/job.hpp"
#include "sgtab/table.hpp"

namespace sgtab {

/// One game's values as they are computed, with the search for its period running beside the kernel.
class Sequence {
 public:
  enum class Periods {
    ignore,
    prove,  ///< Find the period, but let the kernel fill every heap.
    use,    ///< Once proved, the period answers in place of the kernel.
  };

  Sequence(Plan plan, Periods periods);
  Sequence(const Sequence&) = delete;
  Sequence& operator=(const Sequence&) = delete;
  ~Sequence();

  /// The job that the work reports to, and stops with. It may be null while the values are only read.
  void set_job(Job* job) { job_ = job; }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::string_view kernel_name() const { return kernel_name_; }
  [[nodiscard]] Heap known() const { return known_; }
  /// So many heaps are known to prove no period, unless repeat() has one.
  [[nodiscard]] Heap examined() const { return game().has_criterion() ? schedule_.searched() : known_; }
  /// Once it is proved within the plan's range.
  [[nodiscard]] const std::optional<Repeat>& repeat() const { return repeat_; }
  [[nodiscard]] bool period_answers() const { return repeat_ && periods_ == Periods::use; }

  /// As Kernel::depth(). A proved period's later heaps add nothing to it.
  [[nodiscard]] Heap depth() const { return depth_; }

  /// Goes on to `end`, at most the plan's last heap and 1, and appends the new values to `out` if given.
  /// Returns early, after at least one step, once the deadline has passed.
  /// If it throws, the heaps before known() can still be saved.
  void advance_to(Heap end, Values* out = nullptr, Clock::time_point deadline = Clock::time_point::max());

  /// Once the period is proved or the last heap is known.
  Period conclude();

  /// With a proved period, the heaps of the preperiod and one period; without, the heaps known.
  ValueSource& values();

  /// Whether the plan asks for outcomes that come from values. All else here is of those values, but for
  /// conclude() and the next two, which are of the kind asked for.
  [[nodiscard]] bool derives_outcomes() const { return plan_.kind() != plan_.problem().kind; }
  ValueSource& answers();
  [[nodiscard]] const std::optional<Repeat>& answer_repeat() const { return answer_repeat_; }

  [[nodiscard]] Bytes memo() const { return kernel_ ? kernel_->memo() : Bytes(); }
  /// Before any advance: goes on from `from.heap` stored values, any number of them.
  void resume(Start from);

  /// For a sliding plan: the state, in place of all the values.
  void save(ByteWriter& out);
  /// The heaps that a saved state had reached, whatever this plan is.
  [[nodiscard]] Heap heaps_in_state(ByteReader in) const;
  /// Not if this plan doesn't slide, or keeps another number of values.
  [[nodiscard]] bool can_restore(ByteReader in) const;
  void restore(ByteReader& in);

 private:
  class CachedReplay;

  [[nodiscard]] const Game& game() const { return plan_.problem().game(); }
  [[nodiscard]] Interruptible watched(ValueSource& values) const {
    return {values, plan_.problem().keep_alive};
  }
  void start_kernel(const Start& start);
  void restart_at(Start start);
  bool resume_at_proof(const Start& from);
  void step(Heap end, Values* out);
  void search_if_due();
  void search();
  void search_among_windows();
  void accept(const std::optional<Repeat>& repeat);
  void accept_at_bound();
  [[nodiscard]] bool holds_all() const;
  [[nodiscard]] bool is_searching() const { return periods_ != Periods::ignore && !repeat_; }

  Plan plan_;
  Periods periods_;
  Job* job_ = nullptr;
  std::string_view kernel_name_;
  std::unique_ptr<Kernel> kernel_;
  Heap known_ = 0;
  Heap step_;
  SearchSchedule schedule_;
  bool is_just_resumed_ = false;
  Heap computed_ = 0;
  Heap depth_ = 0;
  std::optional<Snapshots> snapshots_;
  std::unique_ptr<CachedReplay> replay_;
  std::optional<Repeat> repeat_;
  std::optional<PeriodicSource> periodic_;
  std::optional<Repeat> recurring_;  // What a sliding code's windows show, until its bound is reached.
  std::optional<Repeat> answer_repeat_;
  std::optional<Outcomes> outcomes_;
};

}  // namespace sgtab
