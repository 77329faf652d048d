// The sink that makes a table's digest: the hash of its blocks' hashes.
#pragma once

#include <vector>

#include "table/block_stream.hpp"

namespace sgtab {

class BlockHashes final : public BlockSink {
 public:
  void take(Block& block) override { pending_.push_back(block.hash); }

  /// The hashes since the last fold(). They can still be saved, cut or added to.
  [[nodiscard]] std::vector<Hash>& pending() { return pending_; }
  /// Takes the pending hashes into the digest, and forgets them.
  void fold() {
    digest_.add(pending_);
    pending_.clear();
  }
  /// Of all the blocks so far.
  Hash digest() {
    fold();
    return digest_.result();
  }

 private:
  Digest digest_;
  std::vector<Hash> pending_;
};

}  // namespace sgtab
