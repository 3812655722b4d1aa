// Shares a range of work among a budget's threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

namespace ramify::detail {

/// Calls `work(thread, begin, end)` on pieces of [0, count) of at most `grain` items. One piece runs
/// on the calling thread alone. The first exception stops the others and is thrown again here.
inline void parallel_for(unsigned threads, std::size_t count, std::size_t grain,
                         const std::function<void(unsigned, std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto run = [&](unsigned thread) {
    try {
      for (std::size_t begin = next.fetch_add(grain); begin < count && !failed; begin = next.fetch_add(grain)) {
        work(thread, begin, std::min(count, begin + grain));
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (unsigned thread = 1; thread < threads && thread * grain < count; ++thread) {
      try {
        helpers.emplace_back(run, thread);
      } catch (const std::system_error&) {
        break;  // The threads that did start share the work.
      }
    }
    run(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ramify::detail
