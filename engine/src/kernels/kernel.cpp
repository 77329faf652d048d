// Kernels check their memory often as they grow, so a check that passes builds no message.

#include "kernels/kernel.hpp"

#include "base/fail.hpp"
#include "base/memory.hpp"

namespace sgtab {

void Problem::require_memory(double bytes) const {
  if (bytes <= static_cast<double>(machine.memory)) return;
  sgtab::require_memory(fmt::format("{} to heap {}", quote(rule.text()), last), bytes, machine.memory);
}

}  // namespace sgtab
