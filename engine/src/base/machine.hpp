// What one computation may use of the computer.
#pragma once

#include "base/arithmetic.hpp"
#include "base/simd.hpp"
#include "sgtab/options.hpp"

namespace sgtab {

struct Machine {
  unsigned threads = 1;
  std::uint64_t memory = kNoLimit;  ///< In bytes.
  SimdTarget simd = SimdTarget::scalar;
};

/// What the options come to here.
Machine machine_for(const Options& options);

}  // namespace sgtab
