// Settles the options' defaults by what this process is allowed.

#include "base/machine.hpp"

#include <algorithm>

#include "base/linux.hpp"
#include "base/parallel.hpp"

namespace sgtab {

Machine machine_for(const Options& options) {
  // Each thread reserves a stack and a heap of its own, and oneTBB can't recover from failing to start one.
  constexpr std::uint64_t kAddressesForEachThread = std::uint64_t{128} << 20;
  const auto cores = static_cast<unsigned>(
      std::min<std::uint64_t>(usable_threads(), 1 + free_address_space() / kAddressesForEachThread));
  return {options.threads == 0 ? cores : std::min(options.threads, cores),
          options.memory == 0 ? usable_memory() : options.memory, choose_simd(options.simd)};
}

}  // namespace sgtab
