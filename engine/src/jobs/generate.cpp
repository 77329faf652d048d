// Tables go block by block into the journal, in any order and from any rank, and are assembled into the
// file at the end, when the width of the values is known.

#include "jobs/assembly.hpp"
#include "jobs/checkpoint_path.hpp"
#include "jobs/finished_table.hpp"
#include "jobs/stored_stats.hpp"
#include "kernels/plan.hpp"
#include "run/units.hpp"
#include "table/goals.hpp"

namespace sgtab {
namespace {

class Generator {
 public:
  Generator(const TableJob& tables, const std::filesystem::path& path, bool force, const Options& options)
      : tables_(tables),
        path_(path),
        force_(force),
        options_(options),
        machine_(machine_for(options)),
        job_(options, tables.task) {}

  FileInfo lead(Leader& leader) {
    const OutputClaim claim(path_);
    open_earlier(claim);
    const UnitWork work = plan_work();
    std::vector<std::uint64_t> due;
    for (std::size_t rule = 0; rule < tables_.rules.size(); ++rule) {
      if (is_due(rule)) due.push_back(rule);
    }
    double heaps = 0;
    for (const std::uint64_t rule : due) heaps += static_cast<double>(fewest_stored(tables_.rules[rule]));
    constexpr double kBestDeflateRatio = 1032;  // Deflate shrinks nothing further than this.
    claim.require_space(heaps / kBestDeflateRatio);

    FileInfo info;
    job_.run(checkpoint_for(path_, options_), force_, [&] {
      claim.check_unchanged();
      if (due.empty() && earlier_) return;
      compute(leader, work, due);
      info.tables = write_file(claim);
    });
    if (due.empty() && earlier_) return inspect(path_);
    info.format_version = format_version();
    if (tables_.mark) info.shard = tables_.mark->shard;
    info.unfinished = unfinished_run(default_checkpoint(path_));
    return info;
  }

  void serve(const Serve& work) {
    open_earlier(OutputClaim(path_));
    work(job_, plan_work());
  }

 private:
  void open_earlier(const OutputClaim& claim) {
    if (claim.exists() && !force_) earlier_.emplace(claim, tables_);
  }

  // Whether the table must be computed: it is new, too short, or may be wrong.
  [[nodiscard]] bool is_due(std::size_t rule) {
    if (!earlier_) return true;
    const std::size_t table = earlier_->table_of(rule);
    const TableRow row = earlier_->reader().row(table);
    const bool ends_early = row.last_heap < tables_.last;
    const bool stores_too_few = !tables_.compact && row.stored_heaps <= tables_.last;
    return ends_early || stores_too_few || earlier_->origin(table).fault != KnownFault::none;
  }

  [[nodiscard]] Heap fewest_stored(const Rule& rule) const {
    const Heap all = tables_.last + 1;
    if (!tables_.compact) return all;
    const Game& game = Game::of(rule);
    if (const auto repeat = closed_form_repeat(game, tables_.kind)) return std::min(all, repeat->end());
    return may_prove_within(game, tables_.kind, all) ? 0 : all;
  }

  // Every rule is checked before any work. Tables run side by side as far as memory allows.
  UnitWork plan_work() {
    double most_memory = 1;
    for (const Rule& rule : tables_.rules) {
      const Plan plan(rule, tables_.kind, tables_.last, machine_, options_.kernel);
      plan.problem().require_memory(plan.memory());
      most_memory = std::max(most_memory, plan.memory());
    }
    const double fit_memory = static_cast<double>(machine_.memory) / most_memory;
    const auto tables = static_cast<double>(tables_.rules.size());
    const double workers = std::clamp(std::min(fit_memory, tables), 1.0, 1.0 * machine_.threads);
    table_machine_ = machine_;
    table_machine_.memory /= static_cast<unsigned>(workers);
    constexpr std::size_t kTablesThatLevelOut = 8;
    if (workers == machine_.threads && tables_.rules.size() >= kTablesThatLevelOut * machine_.threads)
      table_machine_.threads = 1;
    return {machine_.threads, static_cast<unsigned>(workers),
            [this](std::uint64_t rule) { make_table(rule); }};
  }

  void compute(Leader& leader, const UnitWork& work, std::vector<std::uint64_t> due) {
    const Journal& journal = *job_.journal();
    const auto is_finished = [&](std::uint64_t rule) {
      return std::ranges::any_of(journal.records(Tag::table, rule), &Version::is_known, &Record::made_by);
    };
    adopt_unmarked_tables();
    std::erase_if(due, is_finished);
    job_.add_restored((tables_.rules.size() - due.size()) * (tables_.last + 1));
    std::size_t taken = 0;
    const auto next = [&]() -> std::optional<std::uint64_t> {
      if (taken >= due.size()) return {};
      const std::uint64_t rule = due[taken];
      ++taken;
      return rule;
    };
    const auto is_unfinished = [&](const Record& record) {
      return belongs_to_sweep(record.key.tag) && !is_finished(record.key.item);
    };
    leader.run(job_, work, {next, is_unfinished, {}});
  }

  // Records again, with their origin, the tables that a release before 0.1.2 finished. See
  // SavedSweep's constructor.
  void adopt_unmarked_tables() {
    Journal& journal = *job_.journal();
    for (const Record& record : journal.records(Tag::table)) {
      if (record.made_by.is_known()) continue;
      const std::size_t rule = record.key.item;
      Finished finished = Finished::decode(journal.read(record));
      SavedBlocks values(journal, rule);
      finished.origin.fault =
          fault_of_unmarked(Game::of(tables_.rules.at(rule)), finished.row, values, finished.width);
      if (finished.origin.fault != KnownFault::far_outcomes) journal.append(record.key, finished.encode());
    }
    journal.reindex();
  }

  void make_table(std::size_t rule) {
    const Clock::time_point start = Clock::now();
    Heap last = tables_.last;
    Heap least = tables_.compact ? 0 : tables_.last + 1;
    std::optional<StoredValues> stored;
    EarlierValues earlier;
    if (earlier_) {
      const std::size_t table = earlier_->table_of(rule);
      const TableRow row = earlier_->reader().row(table);
      last = std::max(last, row.last_heap);
      least = std::max(least, row.stored_heaps);
      if (const Origin origin = earlier_->origin(table); origin.fault == KnownFault::none) {
        check_digest(earlier_->reader(), table, {job_, table_machine_});
        stored.emplace(earlier_->reader().values(), earlier_->reader().offset(table));
        earlier = {&*stored, row.stored_heaps, row.depth, origin.made_by};
      }
    }
    Sweep sweep(Plan(tables_.rules[rule], tables_.kind, last, table_machine_, options_.kernel),
                options_.use_period ? Sequence::Periods::use : Sequence::Periods::prove, job_, rule);
    const StoredBlocks made = store_blocks(sweep, least, earlier);
    const auto took = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start);
    const Finished finished{{tables_.kind, last, made.heaps, made.period, made.digest, made.depth},
                            made.width,
                            std::string(sweep.sequence().kernel().kernel_name()),
                            static_cast<std::uint64_t>(took.count()),
                            made.origin};
    job_.journal()->append({Tag::table, rule}, finished.encode());
  }

  [[nodiscard]] unsigned format_version() {
    const unsigned of_kept_tables = earlier_ ? earlier_->reader().file().format_version() : 1;
    return std::max(of_kept_tables, file_format_for(tables_.rules));
  }

  std::vector<TableInfo> write_file(const OutputClaim& claim) {
    job_.journal()->reindex();
    FileWriter file(claim, format_version(), machine_.threads, [&] { job_.keep_alive(); });
    std::vector<TableInfo> written =
        assemble(file, tables_, *job_.journal(), earlier_ ? &*earlier_ : nullptr);
    file.publish();
    return written;
  }

  const TableJob& tables_;
  const std::filesystem::path& path_;
  bool force_;
  const Options& options_;
  Machine machine_;
  Machine table_machine_;
  Job job_;
  std::optional<EarlierFile> earlier_;
};

}  // namespace

FileInfo generate(std::span<const Rule> rules, Heap last, const std::filesystem::path& path,
                  const GenerateOptions& how, const Options& options) {
  if (is_follower(how.cluster)) {
    follow(*how.cluster, [&](const Serve& work) {
      Generator(TableJob(rules, last, how, options.kind), path, how.force, options).serve(work);
    });
    return {};
  }
  Leader leader(how.cluster);
  return Generator(TableJob(rules, last, how, options.kind), path, how.force, options).lead(leader);
}

}  // namespace sgtab
