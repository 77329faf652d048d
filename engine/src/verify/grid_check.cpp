// A grid is checked twice: its bytes against its digest, and its cells against the definition. The verdict
// gives the first wrong cell, whichever thread found it.

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "run/cost.hpp"
#include "run/tile_digest.hpp"
#include "store/seal.hpp"
#include "text/cells.hpp"
#include "text/refusals.hpp"
#include "verify/cell_checker.hpp"
#include "verify/claims.hpp"
#include "verify/files.hpp"
#include "verify/walk.hpp"

namespace sgtab::verifying {
namespace {

struct WrongCell {
  Cell cell;
  std::uint64_t stored;
  std::uint64_t expected;
};

/// The cells to check are numbered by their *places*: all of them in order, or one from each of so many equal
/// stretches.
class GridCheck {
 public:
  GridCheck(const FileReader& file, const VerifyOptions& how, const Options& options)
      : file_(file),
        rule_(file_.rule(how.rule)),
        shard_(how.shard),
        machine_(machine_for(options)),
        whole_(file_.tiling().whole()) {
    if (options.kind == Kind::outcome && file_.header().kind == Kind::value)
      refuse_values_as_outcomes(file.name());
    if (game().traits().is_known_by_name) machine_.threads = 1;
    places_ = game().lists_cell_options() ? std::min(whole_.cells(), how.sample.value_or(kNoLimit)) : 0;
  }

  [[nodiscard]] Stretch share() const { return Stretch{0, places_}.share(shard_); }
  [[nodiscard]] Hash content() const { return hash_bytes(ByteWriter(file_.header().digest).bytes()); }

  Verdict run(Job& job) {
    Verdict verdict;
    verdict.tables = has_digest() ? 1 : 0;
    verdict.cells_stored = whole_.cells();
    verdict.sampled = places_ < whole_.cells();
    std::optional<WrongCell> wrong;
    bool is_intact = true;
    with_threads(machine_.threads, [&] {
      wrong = walk_cells(job);
      // Last, because the first wrong cell says more, and because it can't be saved halfway.
      if (has_digest() && !wrong) is_intact = has_its_digest(job);
    });
    if (wrong) {
      verdict.first_wrong_cell = wrong->cell;
      return with_fault(verdict, rule_.text(),
                        fmt::format("the cell {} has {}, and its options give {}", cell_text(wrong->cell),
                                    wrong->stored, wrong->expected));
    }
    verdict.cells_checked = share().size();
    verdict.digests_checked = has_digest() ? 1 : 0;
    if (shard_.count > 1 && share().size() > 0)
      verdict.covered.push_back(
          {"cells", rule_.text(), stretch_at(share().first).first, stretch_at(share().end - 1).end - 1});
    return is_intact ? verdict : with_fault(verdict, rule_.text(), "the values don't have their digest");
  }

  // From short runs of places, spread evenly. The first of each only brings its tiles in, unless it is a
  // sample's.
  Estimate estimate(Job& job) {
    const std::uint64_t run = places_ < whole_.cells() ? 1 : 16;
    const Clock::time_point start = Clock::now();
    CellChecker checker = checker_for(job);
    const SpreadOrder order(share().size() / run);
    double seconds = 0;
    std::uint64_t timed = 0;
    for (std::uint64_t i = 0;
         timed < share().size() && (i == 0 || seconds_since(start) < probe_seconds() / 2); ++i) {
      const Stretch due =
          share().within({share().first + order[i] * run, share().first + (order[i] + 1) * run});
      if (run > 1) std::ignore = check(checker, {due.first, due.first + 1});
      seconds += seconds_of([&] { std::ignore = check(checker, due); });
      timed += due.size();
    }
    Cost cost;
    if (timed > 0)
      cost.seconds =
          seconds * static_cast<double>(share().size()) / static_cast<double>(timed) / machine_.threads;
    const std::uint64_t last_tile = file_.tiling().count() - 1;
    const double for_each_tile =
        seconds_of([&] { std::ignore = grids::hash_of(file_.read_any(last_tile / 2)); });
    if (has_digest())
      cost.seconds += for_each_tile * static_cast<double>(file_.stored_tiles()) / machine_.threads;
    cost.memory = machine_.threads * CellChecker::memory(file_, machine_.shared_by(machine_.threads));
    return estimate_of(cost, machine_);
  }

 private:
  [[nodiscard]] const GridGame& game() const { return GridGame::of(rule_); }
  [[nodiscard]] bool has_digest() const { return shard_.index == 0; }
  [[nodiscard]] Stretch stretch_at(std::uint64_t place) const {
    return Stretch{0, whole_.cells()}.part(place, places_);
  }

  [[nodiscard]] Cell cell_at(std::uint64_t place) const {
    std::uint64_t number = place;
    if (places_ < whole_.cells()) {
      const Stretch stretch = stretch_at(place);
      number = stretch.first + seal_of(place) % stretch.size();
    }
    return {number / whole_.columns(), number % whole_.columns()};
  }

  [[nodiscard]] CellChecker checker_for(Job& job) const {
    return {file_, game(), machine_.shared_by(machine_.threads), [&job] { job.keep_alive(); }};
  }

  std::optional<WrongCell> check(CellChecker& checker, const Stretch& places) const {
    for (std::uint64_t place = places.first; place < places.end; ++place) {
      const Cell cell = cell_at(place);
      const WrongCell found{cell, checker.stored(cell), checker.expected(cell)};
      if (found.stored != found.expected) return found;
    }
    return {};
  }

  std::optional<WrongCell> walk_cells(Job& job) const {
    const unsigned threads = machine_.threads;
    std::vector<CellChecker> checkers;
    for (unsigned thread = 0; thread < threads; ++thread) checkers.push_back(checker_for(job));
    const Bookmark mark{job, 0, Pass::values};
    const Stretch rest{mark.first_unchecked(share()), share().end};
    job.add_restored(rest.first - share().first);
    for (Walk walk(job, rest, threads, mark); !walk.is_done();) {
      const Stretch due = walk.next();
      std::vector<std::optional<WrongCell>> found(threads);
      parallel_for_each(threads, threads,
                        [&](std::size_t i) { found[i] = check(checkers[i], due.part(i, threads)); });
      for (const std::optional<WrongCell>& wrong : found) {
        if (wrong) return wrong;
      }
      job.add_unsaved(due.size());
      walk.pass(due.end);
    }
    return {};
  }

  bool has_its_digest(Job& job) const {
    using Hashed = std::pair<std::uint64_t, Hash>;
    file_.check_chunk_count();
    Hash digest = grids::first_digest(whole_.last);
    std::uint64_t unread = 0;
    const auto next = [&]() -> std::optional<Hashed> {
      const std::uint64_t number = file_.next_stored(unread);
      unread = number + 1;
      return number < file_.tiling().count() ? std::optional(Hashed{number, {}}) : std::nullopt;
    };
    const auto chain = [&](Hashed& tile) {
      digest = grids::digest_after(digest, tile.first, tile.second);
      job.keep_alive();
    };
    run_pipeline<Hashed>(
        machine_.threads, 2 * machine_.threads, next,
        [&](Hashed& tile) { tile.second = grids::hash_of(file_.read(tile.first)); }, chain);
    return to_hex(digest) == file_.header().digest;
  }

  grids::GridFile file_;
  Rule rule_;
  Shard shard_;
  Machine machine_;
  Box whole_;
  std::uint64_t places_ = 0;
};

}  // namespace

Verdict verify_grid(const FileReader& file, const VerifyOptions& how, const Options& options) {
  GridCheck check(file, how, options);
  Job job(options,
          task_of_checking(file.name(), check.content(), how, options, "cells", check.share().size()));
  Verdict verdict;
  job.run(options.checkpoint, false, [&] { verdict = check.run(job); });
  return verdict;
}

Estimate estimate_grid_check(const FileReader& file, const VerifyOptions& how, Job& job) {
  return GridCheck(file, how, job.options()).estimate(job);
}

}  // namespace sgtab::verifying
