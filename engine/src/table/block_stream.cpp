#include "table/block_stream.hpp"

#include <chrono>
#include <mutex>

#include "base/parallel.hpp"

namespace sgtab {

void stream_blocks(unsigned threads, const BlockStages& stages) {
  using namespace std::chrono_literals;
  using Batch = std::vector<Block>;
  // Blocks travel in batches: the filling may move to another core with each item, and leave its cache
  // behind.
  const std::size_t batch_bytes = threads == 1 ? 1 : 8 * kBlockHeaps;
  // Memory that one thread takes and another frees goes back to the system, and must be faulted in again.
  std::mutex mutex;
  std::vector<Values> spare;
  const auto take_spare = [&] {
    const std::scoped_lock lock(mutex);
    Values values;
    if (!spare.empty()) values = std::move(spare.back()), spare.pop_back();
    values.clear();
    return values;
  };
  bool more = true;
  const auto next = [&]() -> std::optional<Batch> {
    Batch batch;
    const auto deadline = std::chrono::steady_clock::now() + 20ms;
    for (std::size_t bytes = 0; more && bytes < batch_bytes;) {
      Block block;
      block.values = take_spare();
      more = stages.fill(block);
      if (!more) break;
      bytes += block.values.bytes().size();
      batch.push_back(std::move(block));
      if (std::chrono::steady_clock::now() > deadline) break;
    }
    if (batch.empty()) return {};
    return batch;
  };
  const auto work = [&](Batch& batch) {
    for (Block& block : batch) {
      block.hash = hash_bytes(block.values.bytes());
      if (block.wants_tally) block.tally = Tally::of_block(block.first, block.values);
      if (stages.encode) stages.encode(block);
    }
  };
  const auto finish = [&](Batch& batch) {
    std::ranges::for_each(batch, stages.finish);
    const std::scoped_lock lock(mutex);
    for (Block& block : batch) spare.push_back(std::move(block.values));
  };
  run_pipeline<Batch>(threads, std::size_t{2} * threads, next, work, finish);
}

}  // namespace sgtab
