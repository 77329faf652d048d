#include "base/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"

namespace sgtab {
namespace {

std::uint64_t number_in(const std::filesystem::path& path, std::uint64_t otherwise) {
  std::uint64_t number = 0;
  return std::ifstream(path) >> number ? number : otherwise;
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
    for (std::filesystem::path group = line.substr(line.rfind(":/") + 2);; group = group.parent_path()) {
      cap = std::min(cap, number_in(root / group / (unified ? "memory.max" : "memory.limit_in_bytes"), cap));
      if (group.empty()) break;
    }
  }
  return cap;
}

}  // namespace

std::uint64_t free_address_space() {
  rlimit cap{};
  if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return kNoLimit;
  return saturating_sub(cap.rlim_cur, page_size() * number_in("/proc/self/statm", 0));
}

std::uint64_t usable_memory() {
  return std::min({page_size() * static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)), cgroup_cap(),
                   free_address_space()});
}

void require_memory(std::string_view what, double needed, std::uint64_t allowed) {
  if (needed <= static_cast<double>(allowed)) return;
  throw OutOfMemory(fmt::format("{} needs {} of memory, and {} may be used", what, format_bytes(needed),
                                format_bytes(static_cast<double>(allowed))));
}

void populate_huge_page(void* page) {
  // MADV_POPULATE_WRITE, which glibc 2.28 doesn't name. Linux before 5.14 refuses it, which costs only speed.
  constexpr int kPopulateWrite = 23;
  madvise(page, kHugePage, kPopulateWrite);
}

void FreeMemory::operator()(void* cells) const { std::free(static_cast<std::byte*>(cells) - guard_bytes); }

Buffer<std::byte> allocate_bytes(std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  const std::size_t alignment = bytes >= 4 * kHugePage ? kHugePage : kCacheLine;
  // A move can reach as far back as its buffer is long, and the sanitizer's own guards are far shorter.
  constexpr std::size_t kLeastGuard = 32768;
  const std::size_t guard =
      kChecksReads ? round_up(std::clamp(bytes, kLeastGuard, 16 * kHugePage), alignment) : 0;
  const std::size_t total = (bytes / alignment + 1) * alignment + 2 * guard;
  auto* const block = static_cast<std::byte*>(std::aligned_alloc(alignment, total));
  if (block == nullptr) {
    throw OutOfMemory(
        fmt::format("can't get another {} of memory", format_bytes(static_cast<double>(total))));
  }
  if (alignment == kHugePage) madvise(block, total, MADV_HUGEPAGE);
  allow_access(block, block + guard, false);
  allow_access(block + guard + bytes, block + total, false);
  return {block + guard, FreeMemory{guard}};
}

}  // namespace sgtab
