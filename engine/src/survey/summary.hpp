// What a survey keeps of its rules' results: a row for each rule that the filter passes, and a summary of
// all. The summary has counts, sums and records: for each largest move, the longest period and the longest
// preperiod, and the rules that hold them. Each unit (see share.hpp) makes its own, and they add up.
#pragma once

#include <span>

#include "base/bytes.hpp"
#include "games/numbering.hpp"
#include "period/repeat.hpp"
#include "survey/cut_short.hpp"
#include "survey/profile_cells.hpp"

namespace sgtab {

/// A rule's result. A period of 0 means unresolved.
struct Row {
  std::uint64_t number = 0;
  Repeat repeat;

  [[nodiscard]] SurveyRow with_rule(Rule rule, const ProfileCells& profile, const CutList& cuts) const {
    return {number,           std::move(rule), repeat.period != 0, repeat.period,
            repeat.preperiod, repeat.saltus,   profile.unpack(),   find_cut(cuts, number)};
  }
};

/// Whether the rule gets a row. An unresolved one always does.
bool is_kept(const RowFilter& filter, const Repeat& repeat);

/// Adds counts, sums, records and the rules cut short. The order of the parts doesn't matter.
void add_summary(SurveySummary& total, const SurveySummary& part);
/// The sums and the record of one proved rule, with no count of rules or rows.
SurveySummary summary_of_proof(const Rule& rule, const Repeat& repeat);

/// Of each rule of a batch.
struct BatchResults {
  std::vector<Repeat> repeats;
  std::vector<ProfileCells> profiles;  ///< Empty unless the survey has profiles.
  CutList cuts{};
};

/// What one unit of a survey found.
struct UnitResult {
  SurveySummary summary;  ///< Without its family, kind and limit.
  std::vector<Row> rows;
  std::vector<ProfileCells> profiles;  ///< Of each row, or empty.

  [[nodiscard]] ProfileCells profile(std::size_t row) const {
    return profiles.empty() ? ProfileCells() : profiles[row];
  }

  /// Collects rows only if asked to; the summary counts them either way.
  static UnitResult of(const Numbering& family, const Batch& batch, const BatchResults& found,
                       const RowFilter& filter, bool with_rows);

  /// Leaves out the rules cut short, which have records of their own.
  [[nodiscard]] Bytes encode() const;
  static UnitResult decode(ByteReader in, bool with_rows);
};

}  // namespace sgtab
