#include "store/table_writer.hpp"

#include "base/arithmetic.hpp"
#include "store/origins.hpp"

namespace sgtab {
namespace {

void write_values(FileWriter& file, TableList& tables, const std::vector<TableRow>& rows,
                  const std::vector<Heap>& offsets) {
  unsigned width = 1;
  for (std::size_t table = 0; table < rows.size(); ++table) width = std::max(width, tables.width(table));
  const Heap size = rows.empty() ? 0 : offsets.back() + rows.back().stored_heaps;
  std::size_t table = 0;
  Heap place = 0;
  file.add_column("values", width, size, [&]() -> std::optional<Piece> {
    if (place == size) return {};
    if (place == offsets[table] + rows[table].stored_heaps) ++table;
    if (const Heap gap = saturating_sub(offsets[table], place); gap > 0) {
      place += gap;
      return Values(1, gap);
    }
    const Heap first = place - offsets[table];
    const std::size_t count = std::min(kBlockHeaps, rows[table].stored_heaps - first);
    place += count;
    return tables.block(table, first / kBlockHeaps, count);
  });
}

}  // namespace

void write_tables(FileWriter& file, TableList& tables) {
  std::vector<TableRow> rows;
  std::vector<Origin> origins;
  std::vector<Heap> offsets;
  std::vector<std::uint8_t> digests;
  std::vector<std::uint64_t> seals;
  Heap end = 0;
  for (std::size_t table = 0; table < tables.size(); ++table) {
    const TableRow& row = rows.emplace_back(tables.row(table));
    origins.push_back(tables.origin(table));
    // A long table starts on a chunk's edge, so that its blocks are chunks and can be copied as they are.
    offsets.push_back(row.stored_heaps >= kBlockHeaps ? round_up(end, kBlockHeaps) : end);
    end = offsets.back() + row.stored_heaps;
    seals.push_back(seal_of_row(tables.rule(table), row, offsets.back()));
    digests.insert(digests.end(), row.digest.begin(), row.digest.end());
  }
  write_values(file, tables, rows, offsets);

  const auto add = [&](const std::string& name, auto field) {
    std::vector<decltype(field(rows[0]))> cells(rows.size());
    std::ranges::transform(rows, cells.begin(), field);
    file.add_column("tables/" + name, cells);
  };
  file.add_group("tables");
  file.add_strings("tables/rule", rows.size(), [&](std::size_t table) { return tables.rule(table); });
  add("kind", [](const TableRow& row) { return static_cast<std::uint8_t>(row.kind); });
  add("last_heap", [](const TableRow& row) { return row.last_heap; });
  file.add_column("tables/offset", offsets);
  add("stored_heaps", [](const TableRow& row) { return row.stored_heaps; });
  add("status", [](const TableRow& row) { return static_cast<std::uint8_t>(row.period.status); });
  add("period", [](const TableRow& row) { return row.period.period; });
  add("preperiod", [](const TableRow& row) { return row.period.preperiod; });
  add("saltus", [](const TableRow& row) { return row.period.saltus; });
  add("heaps_examined", [](const TableRow& row) { return row.period.heaps_examined; });
  file.add_strings("tables/criterion", rows.size(),
                   [&](std::size_t table) -> std::string_view { return rows[table].period.criterion; });
  file.add_column("tables/digest", digests);
  file.add_column("tables/seal", seals);
  write_origins(file, origins);
  if (std::ranges::any_of(rows, &TableRow::depth))
    add("depth", [](const TableRow& row) { return row.depth; });
}

Piece copy_block(TableReader& reader, std::size_t table, Heap index, std::size_t count) {
  const Heap first = reader.offset(table) + index * kBlockHeaps;
  if (count == kBlockHeaps && first % kBlockHeaps == 0) return reader.values().chunk(first / kBlockHeaps);
  return reader.values().read(first, count);
}

}  // namespace sgtab
