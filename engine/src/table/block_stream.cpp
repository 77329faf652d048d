#include "table/block_stream.hpp"

#include <chrono>

#include "base/parallel.hpp"

namespace sgtab {

void stream_blocks(unsigned threads, const BlockStages& stages) {
  using namespace std::chrono_literals;
  using Batch = std::vector<Block>;
  // Blocks travel in batches: the filling may move to another core with each item, and leave its cache
  // behind.
  const std::size_t batch_bytes = threads == 1 ? 1 : 8 * kBlockHeaps;
  bool more = true;
  const auto next = [&]() -> std::optional<Batch> {
    Batch batch;
    const auto deadline = std::chrono::steady_clock::now() + 20ms;
    for (std::size_t bytes = 0; more && bytes < batch_bytes;) {
      Block block;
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
  run_pipeline<Batch>(threads, std::size_t{2} * threads, next, work,
                      [&](Batch& batch) { std::ranges::for_each(batch, stages.finish); });
}

}  // namespace sgtab
