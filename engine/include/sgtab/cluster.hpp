// Two ways to spread a job over machines: shards, which run apart and are merged afterwards, and a cluster,
// whose processes share the work as they go.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace sgtab {

/// One of `count` disjoint shares of a job, of about equal cost. merge() joins their files.
struct Shard {
  unsigned index = 0;  ///< From 0.
  unsigned count = 1;
};

/// Processes that share one job, and a file system. The `sgtab` program implements this with MPI.
///
/// Every rank makes the same call. Rank 0 hands out work on demand, computes too, writes the file, and gets
/// the result or the error; on the other ranks the call returns an empty result. These functions are only
/// called from the thread that made the call.
class Cluster {
 public:
  struct Message {
    unsigned from = 0;
    std::vector<std::byte> bytes;
  };

  virtual ~Cluster() = default;
  /// This process, from 0 to size() - 1. Neither may change during a call.
  [[nodiscard]] virtual unsigned rank() const = 0;
  [[nodiscard]] virtual unsigned size() const = 0;
  /// Messages from one rank to another arrive in order. Rank 0 must never wait in here.
  virtual void send(unsigned to, std::vector<std::byte> bytes) = 0;
  /// Never waits.
  virtual std::optional<Message> receive() = 0;
};

}  // namespace sgtab
