// GMP's classes take `long`, which on some machines is narrower than 64 bits.
#pragma once

#include <gmpxx.h>

#include <concepts>
#include <type_traits>

namespace ramify {

template <std::integral Number>
mpz_class big_number(Number number) {
  using Long = std::conditional_t<std::is_signed_v<Number>, long, unsigned long>;
  if constexpr (sizeof(Number) <= sizeof(Long)) {
    return Long{number};
  } else {
    return (mpz_class(static_cast<Long>(number >> 32)) << 32) + static_cast<unsigned long>(number);
  }
}

}  // namespace ramify
