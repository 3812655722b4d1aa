// Makes, reads and merges sets on disk, on all threads and within the memory budget.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <ramify/puzzle/sweep_parts.hpp>
#include <span>
#include <vector>

#include "scale/cluster.hpp"
#include "scale/collector.hpp"
#include "scale/router.hpp"
#include "scale/run.hpp"

namespace ramify::detail {

/// The memory that each thread may use, if the process is to stay within the budget.
std::size_t bytes_per_thread(const Meter& meter, const Cluster& cluster);

class Sorter {
 public:
  /// One thread's range of a union of sets.
  struct Part {
    unsigned thread;
    std::size_t number;  ///< Below `most_parts()`, and rising with the range.
    const KeyRange& range;
    /// The next records, which may be changed. None at the end.
    std::function<std::span<Word>()> next;
  };

  /// Each thread collects in `thread_bytes`, and merges in about a quarter of that.
  Sorter(const Shelf& shelf, Cluster& cluster, std::size_t thread_bytes);

  const Shelf& shelf() const { return shelf_; }
  std::size_t most_parts() const { return shelf_.meter.threads() == 1 ? 1 : 2 * shelf_.meter.threads(); }

  void add(unsigned thread, const Word* records, std::size_t count);
  /// Its records are added on the ranks that own them.
  Router router();
  /// What was added since the last call, in as few sets as one merge can take.
  std::vector<RunSet> take_added();

  /// The runs need not be in order.
  void scan(const RunSet& runs, const LayerStore::Visit& visit);
  void for_each_part(std::span<const RunSet> sets, const std::function<void(const Part&)>& work);
  RunSet merge(std::span<const RunSet> sets);
  /// Merges the last sets until each is at least twice as large as all after it. Then they are few.
  void compact(std::vector<RunSet>& sets);

 private:
  void in_parallel(std::size_t count, const std::function<void(unsigned thread, std::size_t task)>& work);

  Shelf shelf_;
  Cluster& cluster_;
  std::size_t thread_bytes_;
  std::vector<std::unique_ptr<Collector>> collectors_;
  std::atomic<bool> failed_ = false;  ///< A thread has thrown, so the others give up.
};

}  // namespace ramify::detail
