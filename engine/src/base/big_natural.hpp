// The bridge between Natural and Boost's integers. It stands apart so that the public headers need no Boost.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "sgtab/natural.hpp"

namespace sgtab {

using BigInt =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// What a Natural holds once it passes 64 bits.
struct BigNatural {
  BigInt value;

  static BigInt unwrap(const Natural& number);
  static Natural wrap(BigInt value);
};

}  // namespace sgtab
