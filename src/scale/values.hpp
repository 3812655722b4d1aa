// Every position's value, for a table that is too large to be built in memory.
#pragma once

#include <cstddef>
#include <functional>
#include <ramify/scale/job.hpp>

namespace ramify::detail {

/// Where the values go. They are ordered by the positions' codes, which compare word by word from the first.
struct ValueSink {
  std::size_t code_words;
  /// Called on every rank, from many threads at once.
  std::function<void(const Word* keys, std::size_t count, Word* codes)> encode;
  /// Called on rank 0 alone, once for each code, in rising order.
  std::function<void(const Word* code, const Value& value)> add;
};

/// The values are those of `Retrograde`. The job must have a folder, and every rank must call this alike.
scale::Measured<Result> list_values_at_scale(const Space& space, Meter& meter, Job job, const ValueSink& sink);

}  // namespace ramify::detail
