#pragma once

#include "run/job.hpp"
#include "store/table_reader.hpp"

namespace sgtab {

/// The statistics of heaps 0..last of a stored table, which must answer for them.
/// If they cover the stored heaps exactly, the stored digest is checked.
Stats stored_stats(TableReader& reader, std::size_t table, const Game& game, Heap last, unsigned threads,
                   Job& job);

/// Counts and digests heaps 0..last. A sparse space gets no depth, which no value tells.
Stats stats_of_values(const Game& game, Kind kind, ValueSource& values, Heap last, unsigned threads,
                      Job& job);

/// Throws Fault::file unless the stored values have the stored digest.
void check_digest(TableReader& reader, std::size_t table, unsigned threads, Job& job);

}  // namespace sgtab
