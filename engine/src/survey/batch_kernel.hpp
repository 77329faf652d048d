// A batch kernel takes many small games at once, and gives their least periods and preperiods, each proved by
// a repeated window. It looks only so far. What it leaves has a period of 0, and goes to the next kernel.
#pragma once

#include <array>
#include <span>

#include "base/keep_alive.hpp"
#include "base/simd.hpp"
#include "games/batch.hpp"
#include "period/repeat.hpp"

namespace sgtab {

struct BatchProblem {
  const Batch& batch;
  Kind kind;
  SimdTarget simd;
  bool is_forced;  ///< The kernel must take all that it can, even where another would be quicker.
  const KeepAlive& keep_alive;
};

struct BatchKernel {
  std::string_view name;
  /// What it takes, to finish the sentence "the kernel is only for ...".
  std::string_view purpose;
  bool (*accepts)(const Batch&, std::size_t rule);
  /// Sets the results of those rules that it accepts and solves.
  void (*solve)(const BatchProblem&, std::span<Repeat> results);
};

extern const BatchKernel kBitSlicedKernel;
extern const BatchKernel kSteppingKernel;

/// In the order in which they get a batch.
inline constexpr std::array kBatchKernels{&kBitSlicedKernel, &kSteppingKernel};

}  // namespace sgtab
