// The columns `made_by` and `known_fault` of the group `tables`. Only what describes or copies a table reads
// them.
#pragma once

#include "store/file_writer.hpp"
#include "store/table_reader.hpp"
#include "table/origin.hpp"

namespace sgtab {

/// For a table that a release before 0.1.2 finished. None of its `values` is wider than `width`.
KnownFault fault_of_unmarked(const Game& game, const TableRow& row, ValueSource& values, unsigned width);

class OriginReader {
 public:
  /// `tables` must outlive this.
  explicit OriginReader(TableReader& tables);

  /// In a file from before 0.1.2, this may read the values of an octal game. Safe to call from many threads.
  [[nodiscard]] Origin origin(std::size_t table) const;

 private:
  TableReader* tables_;
  std::vector<Origin> stored_;  // Empty in a file from before 0.1.2.
};

void write_origins(FileWriter& file, std::span<const Origin> origins);

}  // namespace sgtab
