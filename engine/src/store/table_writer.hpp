// Writes a file of tables. The caller describes them all first, and is then asked for their values a block at
// a time, so that no table need fit the memory.
#pragma once

#include "store/file_writer.hpp"
#include "store/table_reader.hpp"
#include "table/origin.hpp"

namespace sgtab {

/// All that a file says of one table, but its values.
struct TableEntry {
  std::string_view rule;
  TableRow row;
  Origin origin;
  /// Enough for the table's values. The widest of all must be no wider than some value needs.
  unsigned width = 1;
};

/// Gives `count` stored values of a table, from heap index * kBlockHeaps on.
using ReadBlock = std::function<Piece(std::size_t table, Heap index, std::size_t count)>;

void write_tables(FileWriter& file, std::span<const TableEntry> tables, const ReadBlock& read_block);

/// For a ReadBlock, from a table in another file. Whole chunks aren't unpacked.
Piece copy_block(TableReader& reader, std::size_t table, Heap index, std::size_t count);

}  // namespace sgtab
