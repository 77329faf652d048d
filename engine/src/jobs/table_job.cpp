// Rules are dealt to shards by their cost, and the job is named by a hash of all that decides its file. That
// hash tells its checkpoint and its shards from any other job's.
#include "jobs/table_job.hpp"

#include <numeric>
#include <queue>
#include <unordered_set>

#include "games/game.hpp"
#include "jobs/earlier_file.hpp"
#include "period/criterion.hpp"
#include "run/units.hpp"
#include "table/backend.hpp"
#include "text/refusals.hpp"

namespace sgtab {
namespace {

std::vector<Rule> distinct(std::span<const Rule> all) {
  std::unordered_set<std::string_view> seen(all.size());
  std::vector<Rule> rules;
  for (const Rule& rule : all) {
    const bool is_new = seen.insert(rule.text()).second;
    if (is_new) rules.push_back(rule);
    if (!is_new && Game::of(rule).traits().is_known_by_name)
      fail(Fault::input, "two functions are both named {}", quote(rule.text()));
  }
  return rules;
}

// Dearest first, each to the shard with the least so far. In integers, so that all machines agree.
// Of the costs 7, 5, 4 and 3, one of two shards gets 7 and 3, and the other 5 and 4.
std::vector<std::uint64_t> share_of(const std::vector<Rule>& rules, Heap last, const Shard& shard) {
  std::vector<std::uint64_t> order(rules.size());
  std::iota(order.begin(), order.end(), 0);
  if (shard.count == 1) return order;
  std::vector<std::uint64_t> costs(rules.size());
  std::ranges::transform(rules, costs.begin(),
                         [&](const Rule& rule) { return Game::of(rule).cost_per_heap(last); });
  std::ranges::stable_sort(order, std::greater(), [&](std::uint64_t place) { return costs[place]; });

  using Load = std::pair<std::uint64_t, unsigned>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (unsigned index = 0; index < std::min<std::size_t>(shard.count, rules.size()); ++index)
    loads.emplace(0, index);
  std::vector<std::uint64_t> share;
  for (const std::uint64_t place : order) {
    const auto [load, index] = loads.top();
    loads.pop();
    loads.emplace(saturating_add(load, costs[place]), index);
    if (index == shard.index) share.push_back(place);
  }
  std::ranges::sort(share);
  return share;
}

double memory_of(std::span<const Rule> rules) {
  double letters = 0;
  for (const Rule& rule : rules) letters += static_cast<double>(rule.text().size());
  return TableJob::memory(static_cast<double>(rules.size()), letters);
}

}  // namespace

TableJob::TableJob(std::span<const Rule> all, Heap last_heap, const GenerateOptions& how, Kind table_kind)
    : last(last_heap), kind(table_kind) {
  if (all.empty()) fail(Fault::input, "there is no rule to generate");
  check_last_heap(last);
  check_shard(how.shard);
  for (const Rule& rule : all) Game::of(rule).require_name();
  const std::vector<Rule> every = distinct(all);
  ByteWriter identity(std::string("generate"), last, kind, how.compact);
  for (const Rule& rule : every) identity.put(hash_bytes(std::as_bytes(std::span(rule.text()))));
  const Hash whole_job = hash_bytes(identity.bytes());

  places = share_of(every, last, how.shard);
  for (const std::uint64_t place : places) rules.push_back(every[place]);
  compact_.assign(rules.size(), how.compact);
  if (how.shard.count > 1) mark = ShardMark{how.shard, to_hex(whole_job)};
  name_task(whole_job, how.shard);
  memory_ = memory_of(all);
}

// A shard knows only its own rules, so it keeps the mark of the job that it came from.
TableJob::TableJob(TableReader& file, const ExtendOptions& how, Heap last_heap)
    : last(last_heap), kind(Kind::value), mark(ShardMark::read(file.file())) {
  check_last_heap(last);
  const std::optional<Rule>& only = how.rule;
  if (only && mark)
    fail(Fault::input, "'{}' is a shard, whose tables are extended together", file.file().name());
  ByteWriter identity(std::string("extend"), last);
  for (std::size_t table = only ? file.table_of(*only) : 0; table < file.size(); ++table) {
    const TableRow row = file.row(table);
    rules.push_back(only ? *only : file.rule(table));  // Only the caller has the function of such a game.
    kind = row.kind;
    const bool is_compact = how.compact || row.stored_heaps <= row.last_heap;
    compact_.push_back(is_compact);
    identity.put_all(hash_bytes(std::as_bytes(std::span(rules.back().text()))), is_compact);
    if (only) break;
  }
  if (mark) {
    places.resize(file.size());
    file.file().cells("shard/place", file.size()).copy_to(places.data());
  }
  identity.put(kind);
  name_task(hash_bytes(identity.bytes()), mark ? mark->shard : Shard());
  memory_ = memory_of(rules);
}

TableJob job_of_extending(const std::filesystem::path& path, const ExtendOptions& how, Heap last,
                          const Options& options) {
  const FileReader file(path);
  EarlierFile::require_memory(file, machine_for(options));
  TableReader reader(file);
  TableJob job(reader, how, last);
  if (options.kind == Kind::outcome && job.kind == Kind::value && reader.size() > 0)
    refuse_values_as_outcomes(file.name());
  return job;
}

std::vector<Rule> rules_of(const Family& family) {
  std::vector<Rule> rules;
  rules.reserve(family.size());
  for (std::uint64_t number = 0; number < family.size(); ++number) rules.push_back(family.rule(number));
  return rules;
}

double TableJob::memory(double count, double letters) {
  constexpr double kForEachTable = 900;
  constexpr double kForEachLetter = 4;
  return counted_part(memory_of_rules(count, letters) + kForEachTable * count + kForEachLetter * letters);
}

Heap TableJob::fewest_stored(std::size_t rule) const {
  const Heap all = last + 1;
  if (!is_compact(rule)) return all;
  const Game& game = Game::of(rules[rule]);
  if (const auto repeat = closed_form_repeat(game, kind)) return std::min(all, repeat->end());
  return may_prove_within(game, kind, all) ? 0 : all;
}

void TableJob::name_task(const Hash& whole_job, const Shard& shard) {
  const bool compact = std::ranges::count(compact_, true) > 0;
  task.description =
      fmt::format("generate {} to heap {}{}{}",
                  rules.size() == 1 ? quote(rules[0].text()) : fmt::format("{} rules", rules.size()), last,
                  kind == Kind::outcome ? ", outcomes" : "", compact ? ", compact" : "");
  task.identity = hash_bytes(ByteWriter(whole_job, shard).bytes());
  task.unit = "heaps";
  const bool overflows = __builtin_mul_overflow(last + 1, rules.size(), &task.total);
  if (overflows) task.total = kNoLimit;
}

}  // namespace sgtab
