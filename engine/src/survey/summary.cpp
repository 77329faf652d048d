// Every rule of a survey passes through UnitResult::of(), billions in all. So that works on a batch's masks
// and on plain words, and makes a Rule or a Natural only where it must.
#include "survey/summary.hpp"

#include <bit>
#include <map>
#include <utility>

#include "base/arithmetic.hpp"
#include "games/game.hpp"
#include "run/packing.hpp"

namespace sgtab {
namespace {

// The order that settles a tie for a record, so that the holder doesn't depend on which was found first.
bool precedes(const Rule& a, const Rule& b) {
  const std::span<const Range> mine = Game::of(a).tie_breaker();
  const std::span<const Range> theirs = Game::of(b).tie_breaker();
  if (members_precede(mine, theirs)) return true;
  return !members_precede(theirs, mine) && a.text() < b.text();
}

void keep_longer(Heap& length, std::string& rule, Heap other_length, const std::string& other_rule) {
  if (other_length < length) return;
  if (other_length == length && !precedes(Rule::parse(other_rule), Rule::parse(rule))) return;
  length = other_length;
  rule = other_rule;
}

/// Finds a batch's records without making a Rule of each entry.
class RecordFinder {
 public:
  RecordFinder(const Numbering& family, const Batch& batch, std::span<const Repeat> results)
      : family_(family), batch_(batch), results_(results) {}

  void add(std::size_t i) {
    const Heap max = max_move(i);
    if (current_ == nullptr || max != current_max_) {
      current_max_ = max;
      current_ = &holders_.try_emplace(current_max_, i, i).first->second;
    }
    challenge(current_->first, i, &Repeat::period);
    challenge(current_->second, i, &Repeat::preperiod);
  }

  [[nodiscard]] std::vector<SurveyRecord> records() const {
    std::vector<SurveyRecord> records;
    records.reserve(holders_.size());
    for (const auto& [max, holder] : holders_) {
      records.push_back({max, results_[holder.first].period, rule(holder.first).text(),
                         results_[holder.second].preperiod, rule(holder.second).text()});
    }
    return records;
  }

 private:
  [[nodiscard]] Rule rule(std::size_t i) const { return family_.rule(batch_.first + i); }

  [[nodiscard]] Heap max_move(std::size_t i) const {
    if (batch_.masks[i] != 0) return static_cast<Heap>(std::bit_width(batch_.masks[i]));
    return batch_.few[i].count != 0 ? batch_.few[i].list().back() : Game::of(rule(i)).max_move();
  }

  void challenge(std::size_t& holder, std::size_t i, Heap Repeat::*length) const {
    if (results_[i].*length < results_[holder].*length) return;
    if (results_[i].*length > results_[holder].*length || comes_first(i, holder)) holder = i;
  }

  // For two sets with one largest move. Of two masks, that with the least move which the other lacks.
  [[nodiscard]] bool comes_first(std::size_t a, std::size_t b) const {
    if (batch_.masks[a] != 0 && batch_.masks[b] != 0) {
      const std::uint64_t differing = batch_.masks[a] ^ batch_.masks[b];
      return (batch_.masks[a] & differing & -differing) != 0;
    }
    if (batch_.few[a].count == 0 || batch_.few[b].count == 0) return precedes(rule(a), rule(b));
    return std::ranges::lexicographical_compare(batch_.few[a].list(), batch_.few[b].list());
  }

  const Numbering& family_;
  const Batch& batch_;
  std::span<const Repeat> results_;
  std::map<Heap, std::pair<std::size_t, std::size_t>> holders_;  // Of the period and of the preperiod.
  std::pair<std::size_t, std::size_t>* current_ = nullptr;  // Neighbours mostly share their largest move.
  Heap current_max_ = 0;
};

constexpr std::array kRepeatFields{&Repeat::period, &Repeat::preperiod, &Repeat::saltus};

void put_column(ByteWriter& out, const std::vector<std::uint64_t>& cells) {
  Values values;
  values.append(std::span(cells));
  put_piece(out, pack(values));
}

}  // namespace

bool is_kept(const RowFilter& filter, const Repeat& repeat) {
  if (repeat.period == 0) return true;
  if (filter.no_rows) return false;
  if (!filter.min_period && !filter.min_preperiod) return true;
  return (filter.min_period && repeat.period >= *filter.min_period) ||
         (filter.min_preperiod && repeat.preperiod >= *filter.min_preperiod);
}

void add_summary(SurveySummary& total, const SurveySummary& part) {
  total.rules += part.rules;
  total.proved += part.proved;
  total.rows += part.rows;
  total.period_sum = total.period_sum + part.period_sum;
  total.preperiod_sum = total.preperiod_sum + part.preperiod_sum;
  for (const CutShort& cut : part.cut_short) add_cut(total.cut_short, cut);
  for (const SurveyRecord& record : part.records) {
    const auto place = std::ranges::lower_bound(total.records, record.max_move, {}, &SurveyRecord::max_move);
    if (place == total.records.end() || place->max_move != record.max_move) {
      total.records.insert(place, record);
    } else {
      keep_longer(place->period, place->period_rule, record.period, record.period_rule);
      keep_longer(place->preperiod, place->preperiod_rule, record.preperiod, record.preperiod_rule);
    }
  }
}

SurveySummary summary_of_proof(const Rule& rule, const Repeat& repeat) {
  SurveySummary summary;
  summary.proved = 1;
  summary.period_sum = repeat.period;
  summary.preperiod_sum = repeat.preperiod;
  summary.records = {{Game::of(rule).max_move(), repeat.period, rule.text(), repeat.preperiod, rule.text()}};
  return summary;
}

UnitResult UnitResult::of(const Numbering& family, const Batch& batch, const BatchResults& found,
                          const RowFilter& filter, bool with_rows) {
  const std::span<const Repeat> results = found.repeats;
  UnitResult unit;
  RecordFinder finder(family, batch, results);
  // Plain words until they would overflow.
  std::uint64_t periods = 0;
  std::uint64_t preperiods = 0;
  const auto add = [](Natural& total, std::uint64_t& pending, std::uint64_t more) {
    if (more > kNoLimit - pending) total = total + std::exchange(pending, 0);
    pending += more;
  };
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (is_kept(filter, results[i])) {
      ++unit.summary.rows;
      if (with_rows) unit.rows.push_back({batch.first + i, results[i]});
      if (with_rows && !found.profiles.empty()) unit.profiles.push_back(found.profiles[i]);
    }
    if (results[i].period == 0) continue;
    ++unit.summary.proved;
    add(unit.summary.period_sum, periods, results[i].period);
    add(unit.summary.preperiod_sum, preperiods, results[i].preperiod);
    finder.add(i);
  }
  unit.summary.rules = results.size();
  unit.summary.period_sum = unit.summary.period_sum + periods;
  unit.summary.preperiod_sum = unit.summary.preperiod_sum + preperiods;
  unit.summary.records = finder.records();
  unit.summary.cut_short = found.cuts;
  return unit;
}

Bytes UnitResult::encode() const {
  ByteWriter out(summary.rules, summary.proved, summary.rows, summary.period_sum.to_string(),
                 summary.preperiod_sum.to_string(), summary.records.size());
  for (const SurveyRecord& record : summary.records) {
    out.put_all(record.max_move, record.period, record.period_rule, record.preperiod, record.preperiod_rule);
  }
  out.put(rows.size());
  if (rows.empty()) return out.bytes();
  out.put(rows[0].number);
  // Numbers are kept as steps, which pack to almost nothing.
  std::vector<std::uint64_t> cells(rows.size());
  for (std::size_t i = 1; i < rows.size(); ++i) cells[i] = rows[i].number - rows[i - 1].number;
  put_column(out, cells);
  for (const auto field : kRepeatFields) {
    std::ranges::transform(rows, cells.begin(), [field](const Row& row) { return row.repeat.*field; });
    put_column(out, cells);
  }
  if (!profiles.empty()) out.put(profiles);
  return out.bytes();
}

UnitResult UnitResult::decode(ByteReader in, bool with_rows) {
  UnitResult unit;
  SurveySummary& summary = unit.summary;
  in.read(summary.rules, summary.proved, summary.rows);
  summary.period_sum = Natural::parse(in.get<std::string>());
  summary.preperiod_sum = Natural::parse(in.get<std::string>());
  summary.records.resize(in.get<std::size_t>());
  for (SurveyRecord& record : summary.records) {
    in.read(record.max_move, record.period, record.period_rule, record.preperiod, record.preperiod_rule);
  }
  if (with_rows) unit.rows.resize(in.get<std::size_t>());
  if (unit.rows.empty()) return unit;
  auto number = in.get<std::uint64_t>();
  values_of(get_piece(in)).visit([&](auto steps) {
    for (std::size_t i = 0; i < unit.rows.size(); ++i) {
      number += steps[i];
      unit.rows[i].number = number;
    }
  });
  for (const auto field : kRepeatFields) {
    values_of(get_piece(in)).visit([&](auto cells) {
      for (std::size_t i = 0; i < unit.rows.size(); ++i) unit.rows[i].repeat.*field = cells[i];
    });
  }
  if (in.has_more()) in.read(unit.profiles);
  return unit;
}

}  // namespace sgtab
