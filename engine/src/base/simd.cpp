// A target is supported if this build has code for it, and the CPU has every feature that the code may use.

#include "base/simd.hpp"

#include <fmt/format.h>
#include <hwy/detect_targets.h>

#include "base/fail.hpp"
#include "base/lines.hpp"

namespace sgtab {

// Each target's list is what Highway compiles it with. The compiler's test asks the CPU itself. cpu_features
// 0.7 reads /proc/cpuinfo where there is no XSAVE, and so claims SSSE3 under `qemu-x86_64 -cpu qemu64`.
std::vector<SimdTarget> supported_simd_targets() {
  std::vector<SimdTarget> targets;
#if HWY_ARCH_X86
#define CPU_HAS(feature) (__builtin_cpu_supports(feature) != 0)
  const bool ssse3 = CPU_HAS("ssse3");
  const bool sse4 = ssse3 && CPU_HAS("sse4.1") && CPU_HAS("sse4.2") && CPU_HAS("pclmul") && CPU_HAS("aes");
  const bool avx2 = sse4 && CPU_HAS("avx2") && CPU_HAS("bmi") && CPU_HAS("bmi2") && CPU_HAS("fma");
  if (avx2 && (HWY_TARGETS & HWY_AVX2) != 0) targets.push_back(SimdTarget::avx2);
  if (sse4 && (HWY_TARGETS & HWY_SSE4) != 0) targets.push_back(SimdTarget::sse4);
  if (ssse3 && (HWY_TARGETS & HWY_SSSE3) != 0) targets.push_back(SimdTarget::ssse3);
#endif
  if (HWY_STATIC_TARGET == HWY_NEON) targets.push_back(SimdTarget::neon);
  if (HWY_STATIC_TARGET >= HWY_EMU128 || targets.empty()) targets.push_back(SimdTarget::scalar);
  return targets;
}

std::string simd_name(SimdTarget target) {
  constexpr std::array kNames{"avx2", "sse4", "ssse3", "neon", "scalar"};
  return kNames[static_cast<std::size_t>(target)];
}

SimdTarget choose_simd(const std::string& name) {
  std::vector<std::string> names;
  for (const SimdTarget target : supported_simd_targets()) {
    names.push_back(simd_name(target));
    if (name.empty() || lower_case(name) == names.back()) return target;
  }
  fail(Fault::input, "{} is not a SIMD target of this machine, which has {}", quote(name),
       fmt::join(names, ", "));
}

}  // namespace sgtab
