#include "jobs/stored_stats.hpp"

#include "period/criteria.hpp"
#include "period/periodic_source.hpp"
#include "table/block_stream.hpp"
#include "table/parity_tally.hpp"

namespace sgtab {
namespace {

// With `count`, each block is tallied and passed to it, in order.
Hash digest_of(ValueSource& values, Heap end, unsigned threads, Job& job,
               const std::function<void(const Block&)>& count = {}) {
  Digest digest;
  Heap next = 0;
  const auto fill = [&](Block& block) {
    if (next == end) return false;
    job.throw_if_stopped();
    job.keep_alive();
    block.first = next;
    block.wants_tally = count != nullptr;
    values.append_to(block.values, next, std::min(kBlockHeaps, end - next));
    next += block.values.size();
    if (count) job.add_progress(block.values.size());
    return true;
  };
  const auto finish = [&](Block& block) {
    digest.add({&block.hash, 1});
    if (count) count(block);
  };
  stream_blocks(end > kBlockHeaps ? threads : 1, {fill, {}, finish});
  return digest.result();
}

void compare_digest(const TableReader& reader, std::size_t table, const std::string& digest) {
  if (digest == to_hex(reader.row(table).digest)) return;
  reader.file().damaged(
      fmt::format("the values of {} don't have their digest", quote(reader.rule_text(table))));
}

// The file has the depth of its whole range, which a proved period's bound has too. No value tells another.
Heap depth_at(const TableReader& reader, std::size_t table, Heap last, const Options& options) {
  const TableRow row = reader.row(table);
  const bool is_past_proof =
      row.period.status == Period::Status::proved && last + 1 >= row.period.heaps_examined;
  if (last == row.last_heap || is_past_proof || row.depth == 0) return row.depth;
  Options again = options;
  again.checkpoint.clear();
  return Table(reader.rule(table), again).stats(last).sparse.value().depth.value();
}

Stats stats_by_period(TableReader& reader, std::size_t table, const Game& game, Heap last, unsigned threads,
                      Job& job) {
  const TableRow row = reader.row(table);
  const Repeat repeat = repeat_of(row.period);
  StoredValues stored(reader.values(), reader.offset(table));
  check_digest(reader, table, threads, job);
  Stats stats = Tally::of_period(stored, repeat, last + 1).stats(last);
  if (ParityTally::is_for(game, row.kind, stats))
    stats.sparse = ParityTally::of_period(stored, repeat, last + 1).sparse_space(game.code(), {});
  PeriodicSource periodic(stored, repeat);
  if (last <= kLastDigestedHeap) stats.digest = to_hex(digest_of(periodic, last + 1, threads, job));
  return stats;
}

}  // namespace

Stats stats_of_values(const Game& game, Kind kind, ValueSource& values, Heap last, unsigned threads,
                      Job& job) {
  Tally tally;
  ParityTally by_parity;
  const Hash digest = digest_of(values, last + 1, threads, job, [&](const Block& block) {
    tally.add(block.tally);
    if (game.splits() && kind == Kind::value) by_parity.add(block.first, block.values);
  });
  Stats stats = tally.stats(last);
  stats.digest = to_hex(digest);
  if (ParityTally::is_for(game, kind, stats)) stats.sparse = by_parity.sparse_space(game.code(), {});
  return stats;
}

void check_digest(TableReader& reader, std::size_t table, unsigned threads, Job& job) {
  StoredValues values(reader.values(), reader.offset(table));
  compare_digest(reader, table, to_hex(digest_of(values, reader.row(table).stored_heaps, threads, job)));
}

Stats stored_stats(TableReader& reader, std::size_t table, const Game& game, Heap last, unsigned threads,
                   Job& job) {
  const TableRow row = reader.row(table);
  StoredValues stored(reader.values(), reader.offset(table));
  Stats stats = last < row.stored_heaps ? stats_of_values(game, row.kind, stored, last, threads, job)
                                        : stats_by_period(reader, table, game, last, threads, job);
  if (last + 1 == row.stored_heaps) compare_digest(reader, table, stats.digest);
  if (last > kLastDigestedHeap && row.period.status == Period::Status::proved) stats.digest.clear();
  if (stats.sparse && game.code().is_octal())
    stats.sparse->depth = depth_at(reader, table, last, job.options());
  return stats;
}

}  // namespace sgtab
