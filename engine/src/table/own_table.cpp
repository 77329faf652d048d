// A table of someone's own values, which nothing vouches for.
// All are held in memory, and a period is at best observed.

#include "lists/values_file.hpp"
#include "period/findings.hpp"
#include "period/recurrence.hpp"
#include "table/backend.hpp"
#include "table/known_stats.hpp"
#include "text/refusals.hpp"

namespace sgtab {
namespace {

// Whether a heap has the value that a repeat gives it, carried either way from `lap`, which is one period.
bool follows_repeat(const Repeat& repeat, const Values& lap, Heap heap, std::uint64_t value) {
  const auto period = static_cast<__int128_t>(repeat.period);
  const __int128_t distance = static_cast<__int128_t>(heap) - repeat.preperiod;
  const __int128_t place = (distance % period + period) % period;
  const __int128_t rise = static_cast<__int128_t>(value) - lap[static_cast<std::size_t>(place)];
  if (repeat.saltus == 0) return rise == 0;
  return rise % repeat.saltus == 0 && rise / repeat.saltus == (distance - place) / period;
}

// The longest run must show it, and every later heap agree. Earlier ones may take the preperiod back.
Period period_across_gaps(ListedValues& listed) {
  const ListedRun run = std::ranges::max(listed.runs(), {}, &ListedRun::size);
  HeldValues values(0, listed.read(run.heaps.first, run.size()));
  Period none = unproved_period({}, listed.values().size());
  std::optional<Repeat> repeat = observed_repeat(Keys(values, true), run.size());
  if (!repeat) return none;
  repeat->preperiod += run.heaps.first;
  const Values lap = listed.read(repeat->preperiod, repeat->period);
  std::size_t agreeing = listed.values().size();
  while (agreeing > 0 &&
         follows_repeat(*repeat, lap, listed.heap_at(agreeing - 1), listed.values()[agreeing - 1]))
    --agreeing;
  if (agreeing == listed.values().size() || listed.heap_at(agreeing) > repeat->preperiod) return none;
  return {Period::Status::observed, repeat->period,      listed.heap_at(agreeing),
          repeat->saltus,           none.heaps_examined, ""};
}

class OwnTable final : public TableBackend {
 public:
  OwnTable(OwnValues own, const Rule& rule, Options options)
      : TableBackend(rule, own.kind_if_asked_for(options.kind)),
        listed_(std::move(own.listed)),
        options_(std::move(options)) {
    if (kind() == Kind::outcome && listed_.values().largest() > 1) refuse_values_as_outcomes(listed_.name());
  }

  View reach(const Natural& heap) override {
    if (heap > listed_.last_heap())
      fail(Fault::limit, "heap {} is beyond the values in '{}', which end at {}", quote(heap.to_string()),
           listed_.name(), listed_.last_heap());
    return {&listed_, {}, listed_.has_gaps()};
  }

  Period period() override {
    if (listed_.has_gaps()) return period_across_gaps(listed_);
    const Heap count = listed_.values().size();
    const Period period = unproved_period(observed_repeat(Keys(listed_, true), count), count);
    // Nothing says that they are the values of their rule, so that can refute nothing.
    return with_findings(period, Game::of(unknown_game()), listed_, {stopped_by(options_)});
  }

  Stats stats(std::optional<Heap> given) override {
    const Heap last = last_to_count(given);
    Job job(options_, {"", {}, "heaps", last + 1});
    Machine machine = machine_for(options_).without(counted_part(listed_.bytes()));
    machine.threads = 1;
    return KnownValuesPass{job, machine}.stats(Game::of(rule()), kind(), listed_, last);
  }

  Estimate estimate_stats(std::optional<Heap> given) override {
    const Heap last = last_to_count(given);
    Job job(options_, {"", {}, "heaps", last + 1});
    Machine machine = machine_for(options_).expecting(3 * listed_.bytes());
    machine.threads = 1;
    const Heap known = listed_.runs().front().size();
    return estimate_of(
        KnownValuesPass{job, machine}.cost_of_stats(Game::of(rule()), kind(), listed_, known, last), machine);
  }

  [[nodiscard]] std::string kernel() const override { return ""; }
  [[nodiscard]] const Options& options() const override { return options_; }
  [[nodiscard]] const ListedValues& listed() const { return listed_; }

 private:
  Heap last_to_count(std::optional<Heap> given) {
    const Heap last = given.value_or(listed_.last_heap());
    reach(last);
    listed_.require({0, last});
    return last;
  }

  ListedValues listed_;
  Options options_;
};

}  // namespace

Table read_values(const std::filesystem::path& path, const std::optional<Rule>& rule, const Options& options,
                  const ValuesLayout& layout) {
  const Rule game = rule.value_or(unknown_game());
  OwnValues own = parse_values(path, layout, Game::of(game).traits().terminal_value(), machine_for(options));
  if (game.is_misere() && own.listed.heap_at(0) == 0 && own.listed.values()[0] == 0)
    fail(Fault::input, "'{}' isn't of misere play, in which heap 0 wins", own.listed.name());
  return TableBackend::wrap(std::make_shared<OwnTable>(std::move(own), game, options));
}

std::vector<std::pair<Heap, Heap>> listed_heaps(const Table& table) {
  std::vector<std::pair<Heap, Heap>> runs;
  if (const auto* own = dynamic_cast<const OwnTable*>(&TableBackend::of(table))) {
    for (const ListedRun& run : own->listed().runs()) runs.emplace_back(run.heaps.first, run.heaps.last);
  }
  return runs;
}

}  // namespace sgtab
