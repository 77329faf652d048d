// The two kinds of number. What is computed heap by heap fits 64 bits; what a period answers for need not.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace sgtab {

/// A heap in a computed range.
using Heap = std::uint64_t;

/// A non-negative integer of any size, for heaps and values that may pass 64 bits.
/// Numbers that fit 64 bits allocate nothing, and every operation on them is O(1). Longer ones, of d
/// digits, take O(d) to add, subtract, xor and compare, O(d^2) to parse and print, and O(1) to copy.
class Natural {
 public:
  Natural(std::uint64_t value = 0) : small_(value) {}  // NOLINT(google-explicit-constructor)

  /// Reads `1000000`, `1_000_000`, `2.5e9`, `2^32-1` or `3*10^100+7`, exactly.
  /// Throws Fault::input for a fraction, a negative result or more than 10,000 digits.
  static Natural parse(std::string_view text);

  /// Whether it is below 2^64. O(1).
  [[nodiscard]] bool fits_uint64() const { return big_ == nullptr; }
  /// Throws Fault::input unless fits_uint64().
  [[nodiscard]] std::uint64_t to_uint64() const;
  /// Decimal digits.
  [[nodiscard]] std::string to_string() const;

  /// Never overflows.
  friend Natural operator+(const Natural& a, const Natural& b);
  /// Throws Fault::input if b > a.
  friend Natural operator-(const Natural& a, const Natural& b);
  /// The nim-sum.
  friend Natural operator^(const Natural& a, const Natural& b);
  friend std::strong_ordering operator<=>(const Natural& a, const Natural& b);
  friend bool operator==(const Natural& a, const Natural& b) { return std::is_eq(a <=> b); }

 private:
  friend struct BigNatural;
  std::uint64_t small_;
  std::shared_ptr<const struct BigNatural> big_;
};

}  // namespace sgtab
