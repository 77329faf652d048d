#pragma once

#include <unordered_map>

#include "base/values.hpp"

namespace sgtab {

/// A source that loads whole blocks, and keeps some for the next reads.
class BlockCache : public ValueSource {
 public:
  void append_to(Values& out, Heap first, std::size_t count) final {
    for_each_block(first, first + count, [&](Heap from, std::size_t size) {
      const Heap index = from / kBlockHeaps;
      const std::size_t offset = from % kBlockHeaps;
      // A reader of whole blocks is streaming, and won't be back.
      if (size == kBlockHeaps && !blocks_.contains(index)) return out.append(load(index), 0, size);
      out.append(cached(index, offset + size), offset, size);
    });
  }

  /// For a reader that only goes forward.
  void keep_one_block() { max_bytes_ = 0; }

 protected:
  /// All that the block holds so far.
  virtual Values load(Heap index) = 0;

 private:
  const Values& cached(Heap index, std::size_t needed) {
    if (const auto hit = blocks_.find(index); hit != blocks_.end() && hit->second.size() >= needed) {
      return hit->second;
    }
    if (bytes_ > max_bytes_) {
      blocks_.clear();
      bytes_ = 0;
    }
    const Values& block = blocks_[index] = load(index);
    bytes_ += block.bytes().size();
    return block;
  }

  std::unordered_map<Heap, Values> blocks_;
  std::size_t bytes_ = 0;
  std::size_t max_bytes_ = std::size_t{16} << 20;
};

}  // namespace sgtab
