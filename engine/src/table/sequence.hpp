#pragma once

#include <optional>

#include "period/periodic_source.hpp"
#include "period/snapshots.hpp"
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

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::string_view kernel_name() const { return kernel_name_; }
  [[nodiscard]] Heap known() const { return known_; }
  /// Once it is proved within the plan's range.
  [[nodiscard]] const std::optional<Repeat>& repeat() const { return repeat_; }
  [[nodiscard]] bool period_answers() const { return repeat_ && periods_ == Periods::use; }

  /// Goes on to `end`, at most the plan's last heap and 1, and appends the new values to `out` if given.
  void advance_to(Heap end, Job& job, Values* out = nullptr);

  /// Once the period is proved or the last heap is known.
  Period conclude(Job& job);

  /// With a proved period, the heaps of the preperiod and one period; without, the heaps known.
  ValueSource& values();

  /// Before any advance: goes on from `count` stored values, a multiple of kRestartStep.
  void resume(ValueSource& stored, Heap count);
  /// For a sliding plan, at a multiple of kRestartStep: the state, in place of all the values.
  void save(ByteWriter& out);
  void restore(ByteReader& in);

 private:
  class CachedReplay;

  void start_kernel(const Start& start);
  void step(Heap end, Values* out);
  void search_if_due(Job& job);
  void search(Job& job);
  void accept(const std::optional<Repeat>& repeat);
  [[nodiscard]] bool is_searching() const { return periods_ != Periods::ignore && !repeat_; }

  Plan plan_;
  Periods periods_;
  std::string_view kernel_name_;
  std::unique_ptr<Kernel> kernel_;
  Heap known_ = 0;
  Heap step_;
  Heap searched_ = 0;
  std::optional<Snapshots> snapshots_;
  std::unique_ptr<CachedReplay> replay_;
  std::optional<Repeat> repeat_;
  std::optional<PeriodicSource> periodic_;
};

}  // namespace sgtab
