#include <deque>

#include "base/parallel.hpp"
#include "jobs/merge_surveys.hpp"
#include "jobs/shard_set.hpp"
#include "jobs/stored_stats.hpp"
#include "sgtab/store.hpp"
#include "store/origins.hpp"
#include "store/table_writer.hpp"

namespace sgtab {
namespace {

/// The tables of all shards, each at its place.
class ShardTables final : public TableList {
 public:
  explicit ShardTables(const std::vector<FileReader>& files) {
    std::size_t total = 0;
    for (const FileReader& file : files) {
      total += readers_.emplace_back(file).size();
      readers_.back().values().keep_one_block();
    }
    sources_.resize(total);
    for (TableReader& reader : readers_) {
      const OriginReader origins(reader);
      const bool is_shard = reader.file().has("shard");
      const Values places = is_shard ? reader.file().cells("shard/place", reader.size()) : Values();
      for (std::size_t table = 0; table < reader.size(); ++table) {
        const std::size_t place = is_shard ? places[table] : table;
        if (place >= total || sources_[place].reader != nullptr)
          reader.file().damaged("the places of its tables don't fit the other shards");
        sources_[place] = {&reader, table, origins.origin(table)};
      }
    }
  }

  /// Chunks are copied unopened, so each table is checked first.
  void check_digests(unsigned threads, Job& job) const {
    for (const auto& [reader, table, origin] : sources_) check_digest(*reader, table, threads, job);
  }

  [[nodiscard]] std::size_t size() const override { return sources_.size(); }
  [[nodiscard]] std::string_view rule(std::size_t i) const override {
    return sources_[i].reader->rule_text(sources_[i].table);
  }
  [[nodiscard]] TableRow row(std::size_t i) const override {
    return sources_[i].reader->row(sources_[i].table);
  }
  [[nodiscard]] Origin origin(std::size_t i) const override { return sources_[i].origin; }
  [[nodiscard]] unsigned width(std::size_t i) const override { return sources_[i].reader->values().width(); }
  Piece block(std::size_t i, Heap index, std::size_t count) override {
    return copy_block(*sources_[i].reader, sources_[i].table, index, count);
  }

 private:
  struct Source {
    TableReader* reader = nullptr;
    std::size_t table = 0;
    Origin origin{};
  };

  std::deque<TableReader> readers_;
  std::vector<Source> sources_;
};

}  // namespace

FileInfo merge(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output,
               const MergeOptions& how, const Options& options) {
  if (inputs.empty()) fail(Fault::input, "there is no file to merge");
  std::vector<FileReader> shards;
  std::vector<FileReader> retries;
  for (const std::filesystem::path& path : inputs) {
    FileReader file(path);
    (how.update && !shards.empty() && !are_siblings(shards[0], file) ? retries : shards)
        .push_back(std::move(file));
  }
  check_shard_set(shards);
  check_shard_sets(retries);
  if (how.update && retries.empty())
    fail(Fault::input, "--update needs a retry after the survey '{}'", shards[0].name());
  const OutputClaim claim(output);
  claim.require_free(how.force ||
                     (how.update && claim.exists() && std::filesystem::equivalent(output, inputs[0])));

  const unsigned threads = machine_for(options).threads;
  Job job(options, {});
  FileWriter file(claim, threads, [&] { job.throw_if_stopped(); });
  if (how.update || shards[0].has("survey")) {
    merge_surveys(file, shards, retries);
  } else {
    ShardTables tables(shards);
    with_threads(threads, [&] { tables.check_digests(threads, job); });
    write_tables(file, tables);
  }
  file.publish();
  return inspect(output);
}

}  // namespace sgtab
