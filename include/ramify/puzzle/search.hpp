// Moved.
#pragma once

#include <ramify/plan/puzzle.hpp>

namespace ramify::detail {

inline Stage choose_for_puzzle(const Traits& traits, const Options& options) {
  return plan(question_of(options), traits, {}, options.budget).plain;
}

}  // namespace ramify::detail
