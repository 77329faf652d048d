// What Linux says of this process, and the hints that it takes.

#include "base/linux.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "base/arithmetic.hpp"

namespace sgtab {
namespace {

std::uint64_t number_in(const std::filesystem::path& path, std::uint64_t otherwise) {
  std::uint64_t number = 0;
  std::ifstream file(path);
  file >> number;
  return file ? number : otherwise;
}

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

// A cap may sit on any ancestor: Slurm puts it on the job, above the step that holds the process.
std::uint64_t cgroup_cap() {
  std::uint64_t cap = kNoLimit;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    const char* const cap_file = unified ? "memory.max" : "memory.limit_in_bytes";
    for (std::filesystem::path group = line.substr(line.rfind(":/") + 2);; group = group.parent_path()) {
      cap = std::min(cap, number_in(root / group / cap_file, cap));
      if (group.empty()) break;
    }
  }
  return cap;
}

}  // namespace

// Not tbb::info::default_concurrency(): starting TBB would add a millisecond to every short command.
unsigned allowed_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0)
    return std::max(1U, std::thread::hardware_concurrency());
  return static_cast<unsigned>(CPU_COUNT(&cores));
}

std::uint64_t free_address_space() {
  rlimit cap{};
  if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return kNoLimit;
  return saturating_sub(cap.rlim_cur, page_size() * number_in("/proc/self/statm", 0));
}

std::uint64_t usable_memory() {
  const std::uint64_t physical = page_size() * static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES));
  return std::min({physical, cgroup_cap(), free_address_space()});
}

void prefer_huge_pages(std::span<std::byte> memory) { madvise(memory.data(), memory.size(), MADV_HUGEPAGE); }

void populate(std::span<std::byte> pages) {
  // MADV_POPULATE_WRITE, which glibc 2.28 doesn't name. Linux before 5.14 refuses it, which costs only speed.
  constexpr int kPopulateWrite = 23;
  madvise(pages.data(), pages.size(), kPopulateWrite);
}

// Not flock(), which GPFS keeps to one node. The byte lies past all data, because SMB bars others from
// reading what is locked.
bool try_lock_file(int descriptor) {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  lock.l_start = std::numeric_limits<off_t>::max() / 2;
  lock.l_len = 1;
  if (fcntl(descriptor, F_OFD_SETLK, &lock) == 0) return true;
  const bool is_held_by_another = errno == EAGAIN || errno == EACCES;
  return !is_held_by_another;
}

void start_writeback(int descriptor) { sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE); }

}  // namespace sgtab
