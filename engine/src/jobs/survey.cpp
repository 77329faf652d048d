// survey() joins the parts: Share picks this shard's units of rules, SurveyRun solves them into the journal,
// and the file is written from the journal at the end.
#include "jobs/checkpoint_path.hpp"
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
      const UnitResult unit = UnitResult::decode(job.journal()->read(records.front()), true);
      const std::vector<Row>& rows = unit.rows;
      if (rows.empty()) continue;
      const std::uint64_t first = rows.front().number;
      const Batch batch = family.has_masks() ? family.batch(first, rows.back().number - first + 1) : Batch{};
      stored.reserve(rows.size());
      for (const Row& row : rows) {
        if (family.has_masks()) {
          stored.push_back({row, batch.masks[row.number - first], ""});
        } else {
          stored.push_back({row, 0, family.rule(row.number).text(), unit.profile(stored.size())});
        }
      }
    }
    return stored;
  };
}

// The rules of a family that isn't a list all have one default.
Heap least_limit(const Numbering& family, const Options& options) {
  Heap least = limit_for(options, Game::of(family.rule(0)));
  for (const Rule& rule : family.listed_rules()) least = std::min(least, limit_for(options, Game::of(rule)));
  return least;
}

bool holds_survey(const std::filesystem::path& path, const SurveySummary& summary) {
  try {
    return read_survey(FileReader(path)).summary == summary;
  } catch (const Error&) {
    return false;
  }
}

Task task_for(const Numbering& family, const Hash& whole_job, const SurveyOptions& how, const Share& share,
              const Options& options) {
  return {
      fmt::format("survey of {}{}", family.description(), options.kind == Kind::outcome ? ", outcomes" : ""),
      hash_bytes(ByteWriter(whole_job, how.shard, keeps_rows(how)).bytes()), "rules", share.rules()};
}

}  // namespace

SurveySummary survey(const Family& family, const SurveyOptions& how, const Options& options) {
  const Numbering& numbering = Numbering::of(family);
  const Hash whole_job = job_hash(numbering, how.filter, options);
  if (is_follower(how.cluster)) {
    follow(*how.cluster, [&](const Serve& work) {
      const Share share(numbering, how.shard);
      Job job(options, task_for(numbering, whole_job, how, share, options));
      SurveyRun(numbering, how, share, job).serve(work);
    });
    return {};
  }

  Leader leader(how.cluster);
  const Share share(numbering, how.shard);
  Job job(options, task_for(numbering, whole_job, how, share, options));
  SurveyRun run(numbering, how, share, job);
  std::optional<OutputClaim> claim;
  const std::filesystem::path checkpoint = checkpoint_for(how.output, options);
  if (!how.output.empty()) {
    claim.emplace(how.output);
    // A kill may have come between naming the finished file and removing its checkpoint.
    claim->require_free(how.force || Journal::is_journal(checkpoint));
  }
  SurveySummary summary;
  job.run(checkpoint, how.force, [&] {
    if (claim) claim->require_free(how.force || job.journal()->holds_saved_work());
    summary = run.lead(leader);
    summary.family = numbering.description();
    summary.kind = options.kind;
    summary.limit = options.limit;
    if (!summary.cut_short.empty())
      summary.limit = limit_reached(least_limit(numbering, options), summary.cut_short);
    summary.has_profiles = has_profiles(numbering, options.kind);
    if (!claim) return;
    const bool is_written = claim->exists() && !how.force && holds_survey(how.output, summary);
    if (is_written) return;
    claim->require_free(how.force);
    job.journal()->reindex();
    FileWriter file(*claim, file_format_for(numbering.listed_rules()), machine_for(options).threads,
                    [&] { job.keep_alive(); });
    write_survey(file, {summary, how.filter, numbering.has_masks(), options.limit, job.journal()->made_by()},
                 [&] { return saved_rows(numbering, job); });
    if (how.shard.count > 1) ShardMark{how.shard, to_hex(whole_job)}.write(file);
    file.publish();
  });
  return summary;
}

}  // namespace sgtab
