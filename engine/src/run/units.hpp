// Numbered units of work, handed out on demand to threads and to the ranks of a cluster.
//
// A unit is a part of a job that needs no other part. A rank is one process of a cluster; rank 0 leads.
#pragma once

#include <functional>
#include <optional>

#include "run/job.hpp"
#include "sgtab/cluster.hpp"

namespace sgtab {

/// Throws Fault::input unless the index is below the count.
void check_shard(const Shard& shard);

using NextUnit = std::function<std::optional<std::uint64_t>()>;

struct UnitWork {
  unsigned threads = 1;
  unsigned workers = 1;  ///< Units in progress at once, at most `threads`.
  /// Leaves its results in the job's journal, if there is one.
  std::function<void(std::uint64_t)> run;
};

/// Runs units until `next`, which many threads call, has none. After a failure the others stop, and the
/// first real failure is thrown.
void run_units(Job& job, const UnitWork& work, const NextUnit& next);

/// Rank 0's side of a cluster, or a process on its own if there is no cluster.
class Leader {
 public:
  explicit Leader(Cluster* cluster)
      : cluster_(cluster != nullptr && cluster->size() > 1 ? cluster : nullptr) {}
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;
  /// Lets the other ranks go, if the job ended before it had work for them.
  ~Leader();

  struct Sharing {
    NextUnit next;  ///< Called under a lock.
    /// Which of the journal's records a rank may need, to go on with a unit.
    std::function<bool(const Record&)> is_unfinished;
    /// Sees each record that another rank makes. May be empty.
    Journal::Forward received;
  };
  void run(Job& job, const UnitWork& work, const Sharing& sharing);

 private:
  Cluster* cluster_;
};

inline bool is_follower(const Cluster* cluster) { return cluster != nullptr && cluster->rank() != 0; }

/// Every other rank's side. `prepare` sets the job up, and calls its argument to do the work.
/// Failures of either go to rank 0, which would otherwise wait for ever.
using Serve = std::function<void(Job&, const UnitWork&)>;
void follow(Cluster& cluster, const std::function<void(const Serve&)>& prepare);

}  // namespace sgtab
