// Each table of a file is checked twice: its bytes against its digest, and its values and period against the
// rules. The verdict gives the first fault in the file's order, whichever thread found it.
#include <numeric>

#include "base/parallel.hpp"
#include "store/table_reader.hpp"
#include "verify/claims.hpp"
#include "verify/files.hpp"

namespace sgtab::verifying {
namespace {

constexpr Heap kFewestHeapsForThreads = 1024;
constexpr std::size_t kRunsPerThread = 16;

bool has_digest(ValueSource& values, const TableRow& row, Job& job) {
  Digest digest;
  for_each_block(0, row.stored_heaps, [&](Heap first, std::size_t count) {
    job.keep_alive();
    job.note_work();  // Else a time limit would wait for the first heap that is checked.
    job.throw_if_stopped();
    const Hash hash = hash_bytes(values.read(first, count).bytes());
    digest.add({&hash, 1});
  });
  return digest.result() == row.digest;
}

// A wrong digest doesn't end the check, because the first wrong heap says more.
Verdict verify_table(TableReader& reader, std::size_t table, std::optional<Heap> sample, Checker checker) {
  const Rule rule = reader.rule(table);
  const TableRow row = reader.row(table);
  if (row.stored_heaps < kFewestHeapsForThreads) checker.machine.threads = 1;
  StoredValues values(reader.values(), reader.offset(table));
  const bool is_intact = has_digest(values, row, checker.job);
  Verdict verdict = check_table({rule, row.kind, values, row.stored_heaps, row.period}, sample, checker);
  verdict.digests_checked = 1;
  if (is_intact) return verdict;
  if (verdict.ok) return with_fault(verdict, rule.text(), "the values don't have their digest");
  verdict.fault += "; nor do the values have their digest";
  return verdict;
}

}  // namespace

Verdict verify_tables(const FileReader& file, const VerifyOptions& how, const Options& options) {
  TableReader reader(file);
  std::vector<std::size_t> tables(how.rule ? 1 : reader.size());
  std::iota(tables.begin(), tables.end(), how.rule ? reader.table_of(*how.rule) : 0);
  Heap heaps = 0;
  for (const std::size_t table : tables)
    heaps += std::min(reader.row(table).stored_heaps, how.sample.value_or(kNoLimit));
  Job job(options, {"", {}, "heaps", heaps});
  const Machine machine = machine_for(options);

  // Large tables go one at a time, for their memory. Runs of small ones share chunks, and go side by side.
  const bool are_small = reader.values().size() / std::max<std::size_t>(reader.size(), 1) < kBlockHeaps;
  const std::size_t runs =
      are_small ? std::min<std::size_t>(tables.size(), kRunsPerThread * machine.threads) : 1;
  std::vector<Verdict> verdicts(runs);
  with_threads(machine.threads, [&] {
    parallel_for_each(machine.threads, runs, [&](std::size_t run) {
      const std::size_t first = tables.size() * run / runs;
      const std::size_t end = tables.size() * (run + 1) / runs;
      for (std::size_t i = first; i < end && verdicts[run].ok; ++i)
        add_verdict(verdicts[run], verify_table(reader, tables[i], how.sample, {job, machine}));
    });
  });
  Verdict verdict;
  for (const Verdict& part : verdicts) add_verdict(verdict, part);
  return verdict;
}

}  // namespace sgtab::verifying
