// MPI lives in a module that only `--mpi` loads. Linked in, its libraries would slow every short command, and
// the program wouldn't start on a machine without them.

#include "cluster/join_mpi.hpp"

#include <dlfcn.h>

#include <filesystem>

#include "text/fail.hpp"

namespace sgtab::cluster {

std::unique_ptr<Cluster> join_mpi() {
  // Global, because Open MPI's own plug-ins look for its symbols.
  void* module = dlopen(
      (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../lib/libsgtab_mpi.so").c_str(),
      RTLD_NOW | RTLD_GLOBAL);
  void* join = module == nullptr ? nullptr : dlsym(module, "sgtab_join_mpi");
  if (join == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    refuse("--mpi needs a build with MPI: build from source with mpicxx on PATH ({})", dlerror());
  }
  return std::unique_ptr<Cluster>(reinterpret_cast<Cluster* (*)()>(join)());
}

}  // namespace sgtab::cluster
