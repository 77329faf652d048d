#pragma once

#include "store/file_writer.hpp"
#include "store/table_reader.hpp"
#include "table/origin.hpp"

namespace sgtab {

/// Tables on their way into a file, from wherever they are.
class TableList {
 public:
  virtual ~TableList() = default;
  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual std::string_view rule(std::size_t table) const = 0;
  [[nodiscard]] virtual TableRow row(std::size_t table) const = 0;
  [[nodiscard]] virtual Origin origin(std::size_t table) const = 0;
  /// Enough for the table's values; the widest of all must be no wider than some value needs.
  [[nodiscard]] virtual unsigned width(std::size_t table) const = 0;
  /// The stored values from heap index * kBlockHeaps on, `count` of them.
  virtual Piece block(std::size_t table, Heap index, std::size_t count) = 0;
};

void write_tables(FileWriter& file, TableList& tables);

/// For TableList::block, from a table in another file. Whole chunks aren't unpacked.
Piece copy_block(TableReader& reader, std::size_t table, Heap index, std::size_t count);

}  // namespace sgtab
