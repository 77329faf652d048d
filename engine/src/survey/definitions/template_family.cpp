// The family of a template, such as `a, b, a+b`. A rule's number counts the tuples before its own.
//
// One walk counts them all, and leaves a few thousand *marks* on its way. A rule is found from the mark
// before it.

#include "base/fail.hpp"
#include "base/lines.hpp"
#include "games/notation.hpp"
#include "games/numbering.hpp"
#include "run/job.hpp"
#include "survey/definitions/tuple_walk.hpp"
#include "survey/profile_cells.hpp"
#include "survey/row_sieve.hpp"

namespace sgtab {
namespace definitions {
namespace {

void check_parameter_name(const std::string& name, const std::vector<std::string>& earlier) {
  static constexpr std::array kOtherColumns{"number", "moves",  "rule",   "rule_end", "rule_text",
                                            "status", "proved", "reason", "max_move"};
  static constexpr std::array kOfUnresolved{"heaps_examined", "observed_period", "observed_preperiod",
                                            "observed_saltus"};
  if (!is_parameter_name(name)) fail(Fault::input, "{} can't be the name of a parameter", quote(name));
  parse_expression(name, {name}, "the name of a parameter");
  if (std::ranges::count(earlier, name) > 0) fail(Fault::input, "{} has two loops", quote(name));
  const auto is_among = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
  if (is_among(kOtherColumns) || is_among(kOfUnresolved) || is_among(kNamesOfResults) ||
      is_among(ProfileCells::kNames))
    fail(Fault::input, "{} names a column of surveys: give the parameter another name", quote(name));
}

TemplateLoops loops_of(const TemplateOptions& form) {
  if (form.loops.empty() || form.loops.size() > kMostParameters)
    fail(Fault::input, "a template has from 1 to {} parameters, each with a loop such as a=1..50",
         kMostParameters);
  TemplateLoops loops;
  for (const std::string& loop : form.loops) {
    const auto sides = split_at(loop, "=");
    if (!sides) fail(Fault::input, "write a loop as NAME=FIRST..LAST, not {}", quote(loop));
    const std::string name(trim(sides->first));
    check_parameter_name(name, loops.names);
    std::vector<Item> items = parse_items(sides->second, loops.names, "the range of " + name);
    if (items.size() > 1) fail(Fault::input, "the loop {} must have one range, or one value", quote(loop));
    items[0].last = items[0].last.value_or(items[0].coordinates[0]);
    loops.names.push_back(name);
    loops.ranges.push_back(std::move(items[0]));
  }
  if (form.conditions.size() > kMostSteps)
    fail(Fault::input, "a template has at most {} conditions", kMostSteps);
  for (const std::string& text : form.conditions) {
    const Expression test = parse_expression(text, loops.names, "the condition");
    loops.condition = loops.condition ? Expression{Op::logical_and, 0, {*loops.condition, test}} : test;
  }
  return loops;
}

class TemplateFamily final : public Numbering {
 public:
  TemplateFamily(std::string_view moves, TemplateLoops loops, const Options& options)
      : Numbering(loops.names), loops_(std::move(loops)) {
    moves = trim(moves);
    for (const std::string_view prefix : {"sub:", "allbut:", "sink:"}) {
      if (!has_prefix(moves, prefix)) continue;
      prefix_ = prefix;
      moves = trim(moves.substr(prefix.size()));
      break;
    }
    if (moves.starts_with('{') && moves.ends_with('}')) moves = moves.substr(1, moves.size() - 2);
    moves_ = parse_items(moves, loops_.names, "the template");
    count_tuples(options);
    if (size_ == 0) fail(Fault::input, "{} gives no rule", description());
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] bool has_masks() const override { return false; }
  [[nodiscard]] unsigned file_format() const override { return 2; }
  [[nodiscard]] std::uint64_t most_records() const override { return max_moves_.last - max_moves_.first + 1; }

  [[nodiscard]] std::string description() const override {
    std::string text =
        fmt::format("{}{{{}}}", is_subtraction() ? "" : prefix_, text_of(moves_, loops_.names));
    for (std::size_t i = 0; i < loops_.names.size(); ++i)
      text += fmt::format(" for {} in {}", loops_.names[i], text_of({loops_.ranges[i]}, loops_.names));
    if (loops_.condition) text += " if " + text_of({Item{{*loops_.condition}}}, loops_.names);
    return text;
  }

  [[nodiscard]] Rule rule(std::uint64_t number) const override { return rule_in(batch(number, 1), 0); }

  [[nodiscard]] Rule rule_with(std::uint64_t /*number*/, Parameters values) const override {
    Variables tuple{};
    std::ranges::copy(values, tuple.begin());
    if (std::vector<Heap> moves; list_if_few(tuple, moves)) return Rule::subtraction(moves);
    std::vector<std::string> ranges;
    for_each_range(tuple,
                   [&](Heap first, Heap last) { ranges.push_back(fmt::format("{}..{}", first, last)); });
    return Rule::parse(fmt::format("{}{{{}}}", prefix_, fmt::join(ranges, ",")));
  }

  [[nodiscard]] std::string text_with(std::uint64_t number, Parameters values) const override {
    return rule_with(number, values).text();
  }

  // It begins again at a mark wherever that passes over tuples that aren't picked.
  [[nodiscard]] Batch batch(std::uint64_t first, std::size_t count) const override {
    Batch batch{first, {}, {}};
    batch.masks.reserve(count);
    batch.few.reserve(count);
    batch.parameters.cells.reserve(count * parameters().size());
    const KeepAlive never_stop = [] {};
    while (batch.size() < count) {
      const Mark& mark =
          *std::prev(std::ranges::upper_bound(marks_, first + batch.size(), {}, &Mark::number));
      TupleWalk walk(loops_, never_stop, mark.place);
      std::uint64_t number = mark.number;
      for (std::uint64_t stretch = 0; stretch < between_marks_ && batch.size() < count; ++stretch) {
        const std::uint64_t picked = walk.picked();
        if (number + picked > first) add_stretch(walk, saturating_sub(first, number), count, batch);
        number += picked;
        walk.next_stretch();
      }
    }
    return batch;
  }

 private:
  struct Mark {
    TupleWalk::Place place;
    std::uint64_t number;
  };

  // But for its first rules, and until the batch is full.
  void add_stretch(const TupleWalk& walk, std::uint64_t skipped, std::size_t full, Batch& batch) const {
    std::uint64_t i = loops_.condition ? 0 : skipped;
    for (std::uint64_t passed = i; passed < skipped; ++i) passed += walk.is_picked(i) ? 1 : 0;
    std::vector<Heap> moves;
    for (; i < walk.length() && batch.size() < full; ++i) {
      if (!walk.is_picked(i)) continue;
      const Variables tuple = walk.tuple(i);
      if (!list_if_few(tuple, moves)) moves.clear();
      batch.add(moves);
      batch.parameters.add(std::span(tuple).first(parameters().size()));
    }
  }

  [[nodiscard]] bool is_subtraction() const { return prefix_ == "sub:"; }

  // No checkpoint holds the count, so one that outlasts the time limit would never let a run begin.
  void count_tuples(const Options& options) {
    Job job(options, {"", {}, "tuples"});
    const Clock::time_point start = Clock::now();
    const auto keep_alive = [&] {
      job.throw_if_stopped();
      if (job.is_past_time_limit() &&
          seconds_since(start) > 1e-3 * static_cast<double>(Threshold(30'000, 1)()))
        fail(Fault::limit, "counting the rules of {} takes longer than the time limit", description());
    };
    TupleWalk walk(loops_, keep_alive);
    for (std::uint64_t stretch = 0; !walk.place().is_end; ++stretch) {
      if (stretch % between_marks_ == 0) add_mark(walk);
      const std::uint64_t picked = walk.picked();
      if (picked > 0) try_ends(walk);
      size_ += picked;
      if (size_ >> 63 != 0) fail(Fault::input, "{} gives 2^63 or more rules", description());
      walk.next_stretch();
    }
  }

  // When there are too many, every second one goes, and they come half as often.
  void add_mark(const TupleWalk& walk) {
    constexpr Threshold kMostMarks{8192, 4};
    if (marks_.size() == kMostMarks()) {
      for (std::size_t i = 0; 2 * i < marks_.size(); ++i) marks_[i] = marks_[2 * i];
      marks_.resize(marks_.size() / 2);
      between_marks_ *= 2;
    }
    marks_.push_back({walk.place(), size_});
  }

  // Most bad moves, and the extremes of the largest, are at an end of a stretch.
  void try_ends(const TupleWalk& walk) {
    Range ends{0, walk.length() - 1};
    while (!walk.is_picked(ends.first)) ++ends.first;
    while (!walk.is_picked(ends.last)) --ends.last;
    for (const std::uint64_t i : {ends.first, ends.last}) {
      Heap largest = 0;
      for_each_range(walk.tuple(i), [&](Heap /*first*/, Heap last) { largest = std::max(largest, last); });
      max_moves_ = {std::min(max_moves_.first, largest), std::max(max_moves_.last, largest)};
    }
  }

  template <class Visit>
  void for_each_range(const Variables& tuple, const Visit& visit) const {
    try {
      for (const Item& item : moves_) {
        const Integer first = evaluate(item.coordinates[0], tuple);
        const Integer last = item.last ? evaluate(*item.last, tuple) : first;
        if (first > last) continue;
        if (first < 1)
          throw ClauseFault(fmt::format("has the move {}, and a move must take something", first));
        visit(static_cast<Heap>(first), static_cast<Heap>(last));
      }
    } catch (const ClauseFault& fault) {
      refuse_tuple(loops_, tuple, loops_.names.size(), fmt::format("the template {}", fault.what()));
    }
  }

  // Sorted, and each once. Returns false unless they are a subtraction game's, and few.
  bool list_if_few(const Variables& tuple, std::vector<Heap>& moves) const {
    moves.clear();
    bool are_few = is_subtraction();
    for_each_range(tuple, [&](Heap first, Heap last) {
      are_few = are_few && last - first < kLargestMoveOfMask;
      for (Heap move = first; are_few && move <= last; ++move) moves.push_back(move);
    });
    if (std::ranges::adjacent_find(moves, std::greater_equal()) != moves.end()) {
      std::ranges::sort(moves);
      moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    }
    return are_few && !moves.empty();
  }

  TemplateLoops loops_;
  std::string_view prefix_ = "sub:";
  std::vector<Item> moves_;
  std::vector<Mark> marks_;
  std::uint64_t between_marks_ = 1;  // In stretches.
  std::uint64_t size_ = 0;
  Range max_moves_{kNoLimit, 0};
};

}  // namespace
}  // namespace definitions

Family Family::of_template(const TemplateOptions& form, const Options& options) {
  return Numbering::wrap(
      std::make_shared<definitions::TemplateFamily>(form.moves, definitions::loops_of(form), options));
}

}  // namespace sgtab
