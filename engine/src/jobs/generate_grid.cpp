// A grid's tiles go into the journal as they are computed, and into the file at the end, when their width is
// known.

#include "grid/grid_probe.hpp"
#include "grid/grid_sweep.hpp"
#include "grid/same_grid_game.hpp"
#include "grid/saved_tiles.hpp"
#include "grid/summaries.hpp"
#include "jobs/checkpoint_path.hpp"
#include "jobs/describe.hpp"
#include "store/grid_file.hpp"
#include "table/backend.hpp"
#include "text/names.hpp"
#include "text/refusals.hpp"

namespace sgtab {
namespace grids {
namespace {

void refuse_sharing(bool compact, const Shard& shard, const Cluster* cluster) {
  if (compact) throw SettingError(Fault::input, "", "compact", " needs a period, and is only for heap games");
  if (shard.count != 1 || shard.index != 0 || cluster != nullptr)
    fail(Fault::input, "a table with two coordinates is one unit of work, which only threads can share");
}

void require_intact(const GridFile& file, const Rule& rule, unsigned threads, const KeepAlive& keep_alive) {
  Digester digester(file.header().last);
  stream_tiles(file, digester, threads, keep_alive);
  if (to_hex(digester.digest()) != file.header().digest)
    file.file().damaged("the values don't have their digest");
  require_same_game(GridGame::of(rule), file, file.header().kind, keep_alive);
}

FileInfo write_saved_tiles(const OutputClaim& claim, const GridPlan& plan, const Digester& digester,
                           Version made_by, Job& job) {
  const GridProblem& problem = plan.problem();
  job.journal()->reindex();
  const SavedTiles saved(*job.journal(), problem.last, problem.kind);
  const auto read = [&](std::uint64_t number) -> std::optional<Piece> {
    if (problem.kind == plan.kind()) return saved.piece(number);
    std::optional<Tile> outcomes = outcomes_of(saved.read(number));
    return outcomes ? std::optional<Piece>(std::move(outcomes->cells)) : std::nullopt;
  };
  const GridHeader header{problem.rule.text(), plan.kind(), problem.last, to_hex(digester.digest()),
                          std::min(made_by, job.journal()->made_by())};
  FileWriter file(claim, problem.game().traits().file_format, problem.machine.threads,
                  [&] { job.keep_alive(); });
  write_grid(
      file, header, digester.width(), [&](std::uint64_t number) { return saved.next_stored(number); }, read);
  FileInfo info;
  info.format_version = file.format_version();
  info.grid = header.info();
  info.grid->kernel = plan.kernel_name();
  file.publish();
  return info;
}

FileInfo make_grid(const Rule& rule, Cell last, const OutputClaim& claim, bool force, const GridFile* earlier,
                   const Options& options) {
  constexpr double kBestDeflateRatio = 1032;
  const Machine machine = machine_for(options);
  GridPlan plan(rule, last, options, machine);
  plan.make_room(plan.memory_of_journal(), stopped_by(options));
  if (options.kind == Kind::value)
    claim.require_space(static_cast<double>(Box{{}, last}.cells()) / kBestDeflateRatio);
  Job job(options, plan.task("generate"));
  FileInfo info;
  job.run(checkpoint_for(claim.path(), options), force, [&] {
    claim.check_unchanged();
    if (earlier != nullptr) require_intact(*earlier, rule, machine.threads, [&] { job.keep_alive(); });
    Digester digester(last);
    sweep(plan, digester, job, earlier);
    info = write_saved_tiles(claim, plan, digester,
                             earlier != nullptr ? earlier->header().made_by : Version::current(), job);
  });
  info.unfinished = unfinished_run(default_checkpoint(claim.path()));
  return info;
}

// Of a file that the job would extend. Only `force` may replace any other.
GridFile open_earlier_grid(const OutputClaim& claim, const Rule& rule, Kind kind) {
  try {
    GridFile file{FileReader(claim.path())};
    std::ignore = file.rule(rule);
    if (file.header().kind != kind) fail(Fault::input, "it holds {}s", kind_name(file.header().kind));
    return file;
  } catch (const Error& error) {
    throw SettingError(
        Fault::input,
        fmt::format("'{}' exists and can't be extended ({}): ", claim.path().string(), error.what()), "force",
        " replaces it");
  }
}

FileInfo extend_in_place(const GridFile& earlier, const Rule& rule, Cell last, const OutputClaim& claim,
                         const Options& options) {
  if (!is_within(last, earlier.header().last))
    return make_grid(rule, corner_over(last, earlier.header().last), claim, false, &earlier, options);
  require_same_game(GridGame::of(rule), earlier, options.kind, stopped_by(options));
  return inspect(claim.path());
}

}  // namespace
}  // namespace grids

FileInfo generate_grid(const Rule& rule, Cell last, const std::filesystem::path& path,
                       const GenerateOptions& how, const Options& options) {
  GridGame::of(rule).require_name();
  grids::refuse_sharing(how.compact, how.shard, how.cluster);
  const OutputClaim claim(path);
  if (how.force || !claim.exists()) return grids::make_grid(rule, last, claim, how.force, nullptr, options);
  return grids::extend_in_place(grids::open_earlier_grid(claim, rule, options.kind), rule, last, claim,
                                options);
}

FileInfo extend_grid(const std::filesystem::path& path, Cell last, const ExtendOptions& how,
                     const Options& options) {
  grids::refuse_sharing(how.compact, {}, how.cluster);
  std::error_code missing;
  const bool is_in_place = how.output.empty() || std::filesystem::equivalent(path, how.output, missing);
  const OutputClaim claim(is_in_place ? path : how.output);
  const grids::GridFile earlier{FileReader(path)};
  const Rule rule = earlier.rule(how.rule);
  if (options.kind == Kind::outcome && earlier.header().kind == Kind::value)
    refuse_values_as_outcomes(path.string());
  Options own = options;
  own.kind = earlier.header().kind;
  if (is_in_place) return grids::extend_in_place(earlier, rule, last, claim, own);
  claim.require_free(how.force);
  return grids::make_grid(rule, grids::corner_over(last, earlier.header().last), claim, how.force, &earlier,
                          own);
}

Estimate estimate_generate_grid(const Rule& rule, Cell last, const Options& options) {
  return probe_grid(rule, last, grids::GridPurpose::storing, options);
}

Estimate estimate_extend_grid(const std::filesystem::path& path, Cell last, const ExtendOptions& how,
                              const Options& options) {
  grids::refuse_sharing(how.compact, {}, how.cluster);
  const grids::GridFile earlier{FileReader(path)};
  Options own = options;
  own.kind = earlier.header().kind;
  return estimate_generate_grid(earlier.rule(how.rule), grids::corner_over(last, earlier.header().last), own);
}

}  // namespace sgtab
