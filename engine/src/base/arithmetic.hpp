// Arithmetic on heaps that doesn't wrap round. Sums stop at kNoLimit and differences at 0, so "no limit" can
// be used like any other bound.
#pragma once

#include <cstdint>
#include <limits>

#include "sgtab/natural.hpp"

namespace sgtab {

constexpr Heap kNoLimit = std::numeric_limits<Heap>::max();

struct Division {
  Natural quotient;
  std::uint64_t remainder;
};

Division divide(const Natural& dividend, std::uint64_t divisor);
Natural multiply(const Natural& a, std::uint64_t b);

constexpr std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a > kNoLimit - b ? kNoLimit : a + b;
}
constexpr std::uint64_t saturating_sub(std::uint64_t a, std::uint64_t b) { return a > b ? a - b : 0; }
constexpr std::uint64_t ceil_div(std::uint64_t a, std::uint64_t b) { return a / b + (a % b != 0 ? 1 : 0); }
constexpr std::uint64_t round_down(std::uint64_t a, std::uint64_t step) { return a - a % step; }
constexpr std::uint64_t round_up(std::uint64_t a, std::uint64_t step) {
  return saturating_add(a, (step - a % step) % step);
}

}  // namespace sgtab
