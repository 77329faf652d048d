#include "store/checkpoint_path.hpp"
#include "store/shard_mark.hpp"
#include "store/survey_file.hpp"
#include "survey/survey_run.hpp"

namespace sgtab {
namespace {

// Of all that decides the merged result.
Hash job_hash(const Numbering& family, const RowFilter& filter, const Options& options) {
  ByteWriter identity(family.description(), options.kind, options.limit.value_or(0), filter.no_rows,
                      filter.min_period.value_or(kNoLimit), filter.min_preperiod.value_or(kNoLimit));
  for (const Rule& rule : family.listed_rules())
    identity.put(hash_bytes(std::as_bytes(std::span(rule.text()))));
  return hash_bytes(identity.bytes());
}

NextRows saved_rows(const Numbering& family, Job& job) {
  return [&family, &job, records = job.journal()->records(Tag::unit)]() mutable {
    std::vector<StoredRow> stored;
    for (; stored.empty() && !records.empty(); records = records.subspan(1)) {
      job.keep_alive();
      const std::vector<Row> rows = UnitResult::decode(job.journal()->read(records.front()), true).rows;
      if (rows.empty()) continue;
      const std::uint64_t first = rows.front().number;
      const Batch batch = family.has_masks() ? family.batch(first, rows.back().number - first + 1) : Batch{};
      stored.reserve(rows.size());
      for (const Row& row : rows) {
        stored.push_back(family.has_masks() ? StoredRow{row, batch.masks[row.number - first], ""}
                                            : StoredRow{row, 0, family.rule(row.number).text()});
      }
    }
    return stored;
  };
}

}  // namespace

SurveySummary survey(const Family& family, const SurveyOptions& how, const Options& options) {
  Leader leader(is_follower(how.cluster) ? nullptr : how.cluster);
  const Numbering& numbering = Numbering::of(family);
  const Share share(numbering, how.shard);
  const Hash whole_job = job_hash(numbering, how.filter, options);
  const bool keeps_rows = how.on_row || !how.output.empty();
  Job job(options,
          {fmt::format("survey of {}{}", numbering.description(),
                       options.kind == Kind::outcome ? ", outcomes" : ""),
           hash_bytes(ByteWriter(whole_job, how.shard, keeps_rows).bytes()), "rules", share.rules()});
  SurveyRun run(numbering, how, share, job);
  if (is_follower(how.cluster)) {
    run.serve(*how.cluster);
    return {};
  }

  std::optional<OutputClaim> claim;
  if (!how.output.empty()) claim.emplace(how.output).require_free(how.force);
  SurveySummary summary;
  job.run(checkpoint_for(how.output, options), how.force, [&] {
    summary = run.lead(leader);
    summary.family = numbering.description();
    summary.kind = options.kind;
    summary.limit = options.limit;
    if (!claim) return;
    job.journal()->reindex();
    FileWriter file(*claim, machine_for(options).threads, [&] { job.keep_alive(); });
    write_survey(file, {summary, how.filter, numbering.has_masks()},
                 [&] { return saved_rows(numbering, job); });
    if (how.shard.count > 1) ShardMark{how.shard, to_hex(whole_job)}.write(file);
    file.publish();
  });
  return summary;
}

}  // namespace sgtab
