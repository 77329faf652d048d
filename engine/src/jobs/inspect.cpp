#include "jobs/checkpoint_path.hpp"
#include "run/journal.hpp"
#include "sgtab/store.hpp"
#include "store/origins.hpp"
#include "store/shard_mark.hpp"
#include "store/survey_file.hpp"
#include "store/table_reader.hpp"

namespace sgtab {
namespace {

UnfinishedRun read_unfinished(const std::filesystem::path& path) {
  const Journal journal(path);
  return {path, journal.task().description, journal.saved_progress(), journal.task().total,
          journal.task().unit};
}

std::vector<TableInfo> read_tables(const FileReader& file) {
  TableReader reader(file);
  const OriginReader origins(reader);
  std::vector<TableInfo> tables;
  tables.reserve(reader.size());
  for (std::size_t table = 0; table < reader.size(); ++table) {
    const TableRow row = reader.row(table);
    const Origin origin = origins.origin(table);
    tables.push_back({std::string(reader.rule_text(table)), row.kind, row.last_heap, row.stored_heaps,
                      row.period, to_hex(row.digest), "", 0, origin.made_by.text(),
                      std::string(describe(origin.fault))});
  }
  return tables;
}

}  // namespace

FileInfo inspect(const std::filesystem::path& path) {
  FileInfo info;
  const bool is_checkpoint = std::filesystem::is_regular_file(path) && Journal::is_journal(path);
  const std::filesystem::path checkpoint = is_checkpoint ? path : default_checkpoint(path);
  if (Journal::is_journal(checkpoint)) {
    info.unfinished = read_unfinished(checkpoint);
    if (is_checkpoint || !std::filesystem::exists(path)) return info;
  }
  const FileReader file(path);
  info.format_version = file.format_version();
  if (const std::optional<ShardMark> mark = ShardMark::read(file)) info.shard = mark->shard;
  if (file.has("survey")) {
    const StoredSurvey survey = read_survey(file);
    info.survey = survey.summary;
    info.survey_made_by = survey.made_by.text();
  } else {
    info.tables = read_tables(file);
  }
  return info;
}

}  // namespace sgtab
