// The tables that one call of generate() stands for: the distinct rules of its shard, in their first order.
// Every shard works the same deal out for itself, so shards need not talk to one another.
#pragma once

#include <span>
#include <vector>

#include "run/job.hpp"
#include "sgtab/store.hpp"
#include "store/shard_mark.hpp"

namespace sgtab {

struct TableJob {
  TableJob(std::span<const Rule> all, Heap last_heap, const GenerateOptions& how, Kind table_kind);

  Heap last;
  Kind kind;
  bool compact;
  std::vector<Rule> rules;
  std::vector<std::uint64_t> places;  ///< Of each rule among those of all shards.
  std::optional<ShardMark> mark;
  Task task;
};

}  // namespace sgtab
