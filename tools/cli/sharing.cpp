// MPI is started only for --mpi, and lasts just as long as the work. Without it the work gets a null cluster,
// and takes the same path as rank 0.
#include "cli/sharing.hpp"

#include <unistd.h>

#include <cstdlib>

#include "cli/output.hpp"
#include "cli/quantities.hpp"
#include "cluster/join_mpi.hpp"

namespace sgtab::cli {
namespace {

// Open MPI binds a rank to one core by default, and oneTBB then sees no other.
void warn_if_bound() {
  const char* ranks_here = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");  // NOLINT(concurrency-mt-unsafe)
  const auto cores = static_cast<std::uint64_t>(sysconf(_SC_NPROCESSORS_ONLN));
  if (ranks_here == nullptr || build_info().threads > 1 || parse_count(ranks_here) >= cores) return;
  notify(
      fmt::format("each rank is bound to 1 of this machine's {} cores: to use more, give mpirun --bind-to "
                  "none or --map-by slot:PE=N",
                  cores));
}

}  // namespace

void Sharing::add_options(Command& command) {
  command.option("--shard", "I/N", "Do only share I of N, counted from 0; `sgtab merge` joins them",
                 [this](const std::string& text) {
                   const auto parts = split_at(text, "/");
                   if (!parts) refuse("{} is not of the form I/N", quote(text));
                   shard_ = {static_cast<unsigned>(parse_count(parts->first, 0, ~0U)),
                             static_cast<unsigned>(parse_count(parts->second, 1, ~0U))};
                   if (shard_.index >= shard_.count)
                     refuse("there is no shard {}: they count from 0", quote(text));
                 });
  command.flag("--mpi", "Share the work among the ranks of mpirun or srun", [this] { mpi_ = true; });
}

void Sharing::run(bool quiet, const std::function<void(Cluster*)>& work) const {
  if (!mpi_) return work(nullptr);
  std::unique_ptr<Cluster> cluster = cluster::join_mpi();
  if (is_leader(cluster.get()) && !quiet) warn_if_bound();
  work(cluster.get());
}

}  // namespace sgtab::cli
