// Picks vector code at run time. Highway supplies the vector operations from its headers; its library is
// not linked, because it calibrates a timer as it loads, which adds 7 ms to every command.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace sgtab {

/// Fastest first, and in the order of SGTAB_FOR_TARGET.
enum class SimdTarget { avx2, sse4, ssse3, neon, scalar };

std::vector<SimdTarget> supported_simd_targets();
std::string simd_name(SimdTarget target);
/// The fastest target if `name` is empty. Throws Fault::input for one that this CPU lacks.
SimdTarget choose_simd(const std::string& name);

/// A file may leave a target out; the baseline, which comes last, then stands in.
template <class Function>
Function* for_target(SimdTarget target, const std::array<Function*, 5>& choices) {
  Function* const choice = choices[static_cast<std::size_t>(target)];
  return choice != nullptr ? choice : choices.back();
}

}  // namespace sgtab

/// `function` as compiled for `target`. For the HWY_ONCE part of a file.
#define SGTAB_FOR_TARGET(target, function)                                                       \
  for_target<decltype(HWY_STATIC_DISPATCH(function))>(                                           \
      target, {HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_SSSE3(function), \
               HWY_CHOOSE_NEON(function), &HWY_STATIC_DISPATCH(function)})
