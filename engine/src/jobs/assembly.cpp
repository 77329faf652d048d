// A table of the file comes from the journal if this job made it, and else from the earlier file.

#include "jobs/assembly.hpp"

#include "jobs/finished_table.hpp"
#include "table/saved_blocks.hpp"

namespace sgtab {

std::vector<TableInfo> assemble(FileWriter& file, const TableJob& job, const Journal& journal,
                                EarlierFile* earlier) {
  struct Made {
    std::size_t rule;
    Finished finished;
  };
  std::vector<std::optional<Made>> made(earlier != nullptr ? earlier->reader().size() : job.rules.size());
  for (const Record& record : journal.records(Tag::table)) {
    const std::size_t rule = record.key.item;
    const std::size_t table = earlier != nullptr ? earlier->table_of(rule) : rule;
    made.at(table) = {rule, Finished::decode(journal.read(record))};
  }

  std::vector<TableEntry> tables;
  tables.reserve(made.size());
  for (const std::optional<Made>& table : made) {
    if (table) {
      const Finished& finished = table->finished;
      tables.push_back({job.rules[table->rule].text(), finished.row, finished.origin, finished.width});
    } else if (earlier != nullptr) {
      tables.push_back(earlier->entry(tables.size()));
    } else {
      fail(Fault::file, "the checkpoint '{}' lacks a table", journal.path().string());
    }
  }

  write_tables(file, tables, [&](std::size_t table, Heap index, std::size_t count) {
    if (!made[table]) return copy_block(earlier->reader(), table, index, count);
    return SavedBlocks(journal, made[table]->rule).piece(index, count);
  });
  if (job.mark) {
    job.mark->write(file);
    file.add_column("shard/place", job.places);
  }

  std::vector<TableInfo> described = describe(tables);
  for (std::size_t table = 0; table < made.size(); ++table) {
    if (!made[table]) continue;
    described[table].kernel = made[table]->finished.kernel;
    described[table].seconds = 1e-6 * static_cast<double>(made[table]->finished.microseconds);
  }
  return described;
}

}  // namespace sgtab
