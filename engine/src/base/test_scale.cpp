// The environment sets the scale as the program loads, so that a test can shrink a whole command.

#include "base/test_scale.hpp"

#include <cstdlib>

namespace sgtab {
namespace {

unsigned from_environment(const char* name, unsigned long most) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): before any thread starts.
  return text == nullptr ? 0 : static_cast<unsigned>(std::min(std::strtoul(text, nullptr, 10), most));
}

}  // namespace

TestScale test_scale{from_environment("SGTAB_TEST_SHRINK", TestScale::kMostShrink),
                     from_environment("SGTAB_TEST_CORES", TestScale::kMostCores)};

}  // namespace sgtab
