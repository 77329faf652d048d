// Each operation tries 64 bits first, and falls back on Boost. A number that fits 64 bits is never held as a
// big one, so every big number is larger than every small one.

#include "base/arithmetic.hpp"
#include "base/big_natural.hpp"
#include "base/fail.hpp"

namespace sgtab {

BigInt BigNatural::unwrap(const Natural& number) {
  return number.big_ ? number.big_->value : BigInt(number.small_);
}

Natural BigNatural::wrap(BigInt value) {
  if (value <= kNoLimit) return value.convert_to<std::uint64_t>();
  Natural number;
  number.big_ = std::make_shared<const BigNatural>(BigNatural{std::move(value)});
  return number;
}

std::uint64_t Natural::to_uint64() const {
  if (big_) fail(Fault::input, "{} doesn't fit in 64 bits", quote(to_string()));
  return small_;
}

std::string Natural::to_string() const { return big_ ? big_->value.str() : std::to_string(small_); }

Natural operator+(const Natural& a, const Natural& b) {
  if (!a.big_ && !b.big_ && a.small_ <= kNoLimit - b.small_) return a.small_ + b.small_;
  return BigNatural::wrap(BigNatural::unwrap(a) + BigNatural::unwrap(b));
}

Natural operator-(const Natural& a, const Natural& b) {
  if (b > a) fail(Fault::input, "{} less {} is negative", quote(a.to_string()), quote(b.to_string()));
  if (!a.big_) return a.small_ - b.small_;
  return BigNatural::wrap(a.big_->value - BigNatural::unwrap(b));
}

Natural operator^(const Natural& a, const Natural& b) {
  if (!a.big_ && !b.big_) return a.small_ ^ b.small_;
  return BigNatural::wrap(BigNatural::unwrap(a) ^ BigNatural::unwrap(b));
}

std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
  if (a.big_ && b.big_) return a.big_->value.compare(b.big_->value) <=> 0;
  if (a.big_ || b.big_) return a.big_ ? std::strong_ordering::greater : std::strong_ordering::less;
  return a.small_ <=> b.small_;
}

Division divide(const Natural& dividend, std::uint64_t divisor) {
  if (dividend.fits_uint64()) return {dividend.to_uint64() / divisor, dividend.to_uint64() % divisor};
  BigInt quotient;
  BigInt remainder;
  divide_qr(BigNatural::unwrap(dividend), BigInt(divisor), quotient, remainder);
  return {BigNatural::wrap(quotient), remainder.convert_to<std::uint64_t>()};
}

Natural multiply(const Natural& a, std::uint64_t b) {
  if (b == 0) return 0;
  if (a.fits_uint64()) {
    std::uint64_t product = 0;
    const bool overflows = __builtin_mul_overflow(a.to_uint64(), b, &product);
    if (!overflows) return product;
  }
  return BigNatural::wrap(BigNatural::unwrap(a) * b);
}

}  // namespace sgtab
