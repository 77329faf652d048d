// A survey's file holds no values, so they are computed again: for each proved row or a sample of them, and
// for each rule that holds a record. The rows must also add up to the summary.
#include <map>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "store/survey_file.hpp"
#include "verify/claims.hpp"
#include "verify/files.hpp"

namespace sgtab::verifying {
namespace {

class SurveyCheck {
 public:
  SurveyCheck(const FileReader& file, const StoredSurvey& survey, const Checker& checker,
              std::uint64_t sample)
      : file_(file),
        survey_(survey),
        summary_(survey.summary),
        checker_(checker),
        proved_rows_(summary_.rows - (summary_.rules - summary_.proved)),
        wanted_(std::min(sample, proved_rows_)) {
    verdict_.rows_stored = summary_.rows;
    verdict_.sampled = wanted_ < proved_rows_;
    for (const SurveyRecord& record : summary_.records) records_[record.max_move] = &record;
  }

  Verdict run() {
    const NextRows next = read_rows(file_, survey_);
    for (auto rows = next(); !rows.empty() && verdict_.ok; rows = next()) check_rows(rows);
    if (verdict_.ok) check_totals();
    for (const SurveyRecord& record : summary_.records) {
      if (verdict_.ok) check_record(record);
    }
    return verdict_;
  }

 private:
  // Counts the rows, and returns those that are to be recomputed.
  std::vector<const StoredRow*> tally_and_choose(const std::vector<StoredRow>& rows) {
    std::vector<const StoredRow*> chosen;
    for (const StoredRow& stored : rows) {
      if (stored.row.number < next_number_) file_.damaged("its rows are out of order");
      next_number_ = stored.row.number + 1;
      if (stored.row.repeat.period == 0) continue;
      const std::uint64_t taken = verdict_.rows_checked + chosen.size();
      if (taken < wanted_ && seen_.proved == place_of_choice(taken)) chosen.push_back(&stored);
      ++seen_.proved;
      seen_.period_sum = seen_.period_sum + stored.row.repeat.period;
      seen_.preperiod_sum = seen_.preperiod_sum + stored.row.repeat.preperiod;
    }
    return chosen;
  }

  // Among the proved rows.
  [[nodiscard]] std::uint64_t place_of_choice(std::uint64_t choice) const {
    return verdict_.sampled ? sampled_place(choice, wanted_, proved_rows_) : choice;
  }

  void check_rows(const std::vector<StoredRow>& rows) {
    const std::vector<const StoredRow*> chosen = tally_and_choose(rows);
    std::vector<std::optional<std::string>> faults(chosen.size());
    // As in the survey, a row that doesn't fit a thread's share of the memory waits until it can have all.
    Checker sharing = checker_;
    sharing.machine.memory /= checker_.machine.threads;
    std::vector<std::uint8_t> needs_all(chosen.size());
    parallel_for_each(checker_.machine.threads, chosen.size(), [&](std::size_t i) {
      try {
        faults[i] = fault_of(*chosen[i], sharing);
      } catch (const OutOfMemory&) {
        needs_all[i] = 1;
      }
    });
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (needs_all[i] != 0) faults[i] = fault_of(*chosen[i], checker_);
    }
    for (std::size_t i = 0; i < chosen.size() && verdict_.ok; ++i) {
      ++verdict_.rows_checked;
      if (faults[i]) verdict_ = with_fault(verdict_, rule_of(file_, *chosen[i]).text(), *faults[i]);
    }
  }

  [[nodiscard]] std::optional<std::string> fault_of(const StoredRow& stored, const Checker& checker) const {
    const SurveyRow row = stored.row.with_rule(rule_of(file_, stored), stored.profile, {});
    std::optional<std::string> fault = check_row(row, summary_.kind, checker);
    if (!fault && beats_record(row)) fault = "its period or preperiod passes the stored record";
    checker.job.add_progress(1);
    checker.job.keep_alive();
    return fault;
  }

  [[nodiscard]] bool beats_record(const SurveyRow& row) const {
    const auto record = records_.find(Game::of(row.rule).max_move());
    return record == records_.end() || row.period > record->second->period ||
           row.preperiod > record->second->preperiod;
  }

  void check_totals() {
    const bool has_all_rows = summary_.rows == summary_.rules;
    const bool sums_agree =
        seen_.period_sum == summary_.period_sum && seen_.preperiod_sum == summary_.preperiod_sum;
    if (seen_.proved != proved_rows_ || (has_all_rows && !sums_agree))
      verdict_ = with_fault(verdict_, "", "the survey's counts or sums are not those of its rows");
  }

  // A record states only one of its rule's two numbers.
  void check_record(const SurveyRecord& record) {
    for (const auto& [text, length, stated] :
         {std::tuple(&record.period_rule, &Period::period, record.period),
          std::tuple(&record.preperiod_rule, &Period::preperiod, record.preperiod)}) {
      const Rule rule = file_.parse_rule(*text);
      const Period longest{Period::Status::proved, record.period, record.preperiod, 0, 0, ""};
      const std::optional<Period> period = least_period(Game::of(rule), summary_.kind, longest, checker_);
      if (period && Game::of(rule).max_move() == record.max_move && (*period).*length == stated) continue;
      verdict_ =
          with_fault(verdict_, *text, fmt::format("the record of {} is not what its values give", stated));
      return;
    }
    ++verdict_.records_checked;
  }

  const FileReader& file_;
  const StoredSurvey& survey_;
  const SurveySummary& summary_;
  Checker checker_;
  std::uint64_t proved_rows_;
  std::uint64_t wanted_;
  std::map<Heap, const SurveyRecord*> records_;
  std::uint64_t next_number_ = 0;
  SurveySummary seen_;
  Verdict verdict_;
};

}  // namespace

Verdict verify_survey(const FileReader& file, const VerifyOptions& how, const Options& options) {
  if (how.rule)
    fail(Fault::input, "'{}' holds a survey, and a rule picks one of a file's tables", file.name());
  const StoredSurvey survey = read_survey(file);
  Options as_surveyed = options;
  as_surveyed.limit = survey.asked_limit;
  const std::uint64_t sample = how.sample.value_or(kNoLimit);
  Job job(as_surveyed, {"", {}, "rules", std::min(sample, survey.summary.rows)});
  const Machine machine = machine_for(options);
  Verdict verdict;
  with_threads(machine.threads, [&] { verdict = SurveyCheck(file, survey, {job, machine}, sample).run(); });
  return verdict;
}

}  // namespace sgtab::verifying
