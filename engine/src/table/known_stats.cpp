// The values go to the same sinks as those of a sweep.

#include "table/known_stats.hpp"

#include "period/periodic_source.hpp"
#include "table/block_hashes.hpp"
#include "table/counter.hpp"

namespace sgtab {
namespace {

// Returns the digest. Only counted heaps are the job's progress.
Hash stream_known(const KnownValuesPass& pass, ValueSource& values, Heap end, Counter* counter) {
  BlockHashes hashes;
  std::vector<BlockSink*> sinks{&hashes};
  if (counter != nullptr) sinks.push_back(counter);
  Heap next = 0;
  const auto fill = [&](Block& block) {
    if (next == end) return false;
    pass.job.throw_if_stopped();
    pass.job.keep_alive();
    block.first = next;
    values.append_to(block.values, next, std::min(kBlockHeaps, end - next));
    next += block.values.size();
    if (counter != nullptr) pass.job.add_progress(block.values.size());
    return true;
  };
  stream_blocks(end > kBlockHeaps ? pass.machine.threads : 1, fill, sinks);
  return hashes.digest();
}

}  // namespace

Hash KnownValuesPass::digest(ValueSource& values, Heap end) const {
  return stream_known(*this, values, end, nullptr);
}

Stats KnownValuesPass::stats(const Game& game, Kind kind, ValueSource& values, Heap last) const {
  Counter counter(game, kind, machine.simd);
  const Hash digest = stream_known(*this, values, last + 1, &counter);
  Stats stats = counter.stats(last, {});
  stats.digest = to_hex(digest);
  return stats;
}

Stats KnownValuesPass::stats_by_period(const Game& game, Kind kind, ValueSource& cycle, const Repeat& repeat,
                                       Heap last) const {
  Counter counter(game, kind, machine.simd);
  counter.count_by_period(cycle, repeat, last + 1);
  Stats stats = counter.stats(last, {});
  PeriodicSource periodic(cycle, repeat);
  if (last <= kLastDigestedHeap) stats.digest = to_hex(digest(periodic, last + 1));
  return stats;
}

}  // namespace sgtab
