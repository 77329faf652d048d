// Turns a file's entries and a journal's task into the public types.

#include "jobs/describe.hpp"

#include "run/journal.hpp"

namespace sgtab {

TableEntry entry_of(TableReader& reader, const OriginReader& origins, std::size_t table) {
  return {reader.rule_text(table), reader.row(table), origins.origin(table), reader.values().width()};
}

std::vector<TableInfo> describe(std::span<const TableEntry> tables) {
  std::vector<TableInfo> described;
  described.reserve(tables.size());
  for (const auto& [rule, row, origin, width] : tables) {
    described.push_back({std::string(rule), row.kind, row.last_heap, row.stored_heaps, row.period,
                         to_hex(row.digest), "", 0, origin.made_by.text(),
                         std::string(describe(origin.fault))});
  }
  return described;
}

std::optional<UnfinishedRun> unfinished_run(const std::filesystem::path& checkpoint) {
  if (!Journal::is_journal(checkpoint)) return {};
  const Journal journal(checkpoint);
  const Task& task = journal.task();
  return UnfinishedRun{checkpoint, task.description, journal.saved_progress(), task.total, task.unit};
}

}  // namespace sgtab
