#include "scale/sorter.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <iterator>
#include <ramify/model/parallel.hpp>
#include <utility>

#include "scale/merge.hpp"
#include "support/platform.hpp"

namespace ramify::detail {
namespace {

constexpr std::size_t kibibyte = 1024;
/// A thread's compressor, blocks and batches of children.
constexpr std::size_t thread_overhead = 768 * kibibyte;
/// A block, and a place in the tree of merges.
constexpr std::size_t bytes_per_merged_run = 80 * kibibyte;
/// Fewer records than this are not worth a thread and a file of their own.
constexpr std::uint64_t least_part = 1 << 17;

/// Each thread has a file open for every run that it merges.
void allow_many_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

std::size_t bytes_per_thread(const Meter& meter, const Cluster& cluster) {
  std::size_t free = meter.free_bytes();
  if (cluster.size() > 1) free -= std::min(free, 2 * meter.budget().memory / Router::budget_parts);
  // What the process holds already comes off, as far as that leaves room to work.
  free -= std::min(resident_bytes(), free / 4 * 3);
  const std::size_t share = free / meter.threads();
  return share - std::min(thread_overhead, share / 2);
}

Sorter::Sorter(const Shelf& shelf, Cluster& cluster, std::size_t thread_bytes)
    : shelf_(shelf), cluster_(cluster), thread_bytes_(thread_bytes), collectors_(shelf.meter.threads()) {
  allow_many_open_files();
}

void Sorter::add(unsigned thread, const Word* records, std::size_t count) {
  if (!collectors_[thread]) collectors_[thread] = std::make_unique<Collector>(shelf_, thread_bytes_);
  collectors_[thread]->add(records, count);
}

Router Sorter::router() {
  return {cluster_, shelf_.meter, shelf_.layout,
          [this](unsigned thread, const Word* records, std::size_t count) { add(thread, records, count); }};
}

std::vector<RunSet> Sorter::take_added() {
  std::vector<std::unique_ptr<Collector>> used;
  for (auto& collector : collectors_) {
    if (collector) used.push_back(std::move(collector));
  }
  std::vector<std::vector<RunSet>> spilled(used.size());
  in_parallel(used.size(), [&](unsigned, std::size_t task) { spilled[task] = used[task]->finish(); });
  used.clear();
  std::vector<RunSet> sets;
  for (auto& some : spilled) std::ranges::move(some, std::back_inserter(sets));

  const std::size_t most = std::clamp<std::size_t>(thread_bytes_ / 4 / bytes_per_merged_run, 2, 128);
  while (sets.size() > most) {
    const std::size_t taken = std::min(most, sets.size() - most + 1);
    RunSet merged = merge(std::span(sets).first(taken));
    sets.erase(sets.begin(), sets.begin() + static_cast<std::ptrdiff_t>(taken));
    sets.push_back(std::move(merged));
  }
  return sets;
}

/// A thread takes long stretches, because the children of neighbours have the most duplicates.
void Sorter::scan(const RunSet& runs, const LayerStore::Visit& visit) {
  const std::uint64_t stretch = (records_in(runs) / (4 * most_parts())) + least_part / 16;
  std::vector<std::pair<RunSet, KeyRange>> tasks;
  for (const auto& run : runs) {
    const RunSet alone{run};
    for (KeyRange& range : split_evenly(shelf_.layout, {&alone, 1}, (run->entry().records / stretch) + 1)) {
      tasks.emplace_back(alone, std::move(range));
    }
  }
  in_parallel(tasks.size(), [&](unsigned thread, std::size_t task) {
    RunReader reader(shelf_, tasks[task].first, tasks[task].second);
    while (!failed_ && reader.refill()) {
      visit(thread, reader.at, static_cast<std::size_t>(reader.end - reader.at) / shelf_.layout.words);
      shelf_.meter.poll();
      cluster_.poll();
    }
  });
}

void Sorter::for_each_part(std::span<const RunSet> sets, const std::function<void(const Part&)>& work) {
  if (sets.empty()) return;
  std::uint64_t records = 0;
  for (const RunSet& set : sets) records += records_in(set);
  const auto ranges = split_evenly(shelf_.layout, sets, std::min<std::uint64_t>(most_parts(), records / least_part));
  in_parallel(ranges.size(), [&](unsigned thread, std::size_t number) {
    const std::unique_ptr<Stream> united = unite(shelf_, sets, ranges[number]);
    std::size_t windows = 0;
    const auto next = [&] {
      if (++windows % 64 == 0) {
        shelf_.meter.poll();
        cluster_.poll();
      }
      return !failed_ && united->refill() ? std::span(united->at, united->end) : std::span<Word>();
    };
    work({thread, number, ranges[number], next});
  });
}

RunSet Sorter::merge(std::span<const RunSet> sets) {
  if (sets.size() == 1) return sets.front();
  std::vector<RunSet> parts(most_parts());
  for_each_part(sets, [&](const Part& part) {
    RunWriter writer(shelf_);
    for (std::span<Word> records; !(records = part.next()).empty();) writer.write(records);
    writer.finish(parts[part.number]);
  });
  return joined(parts);
}

void Sorter::compact(std::vector<RunSet>& sets) {
  std::size_t first = sets.size();
  std::uint64_t later = 0;
  while (first > 0 && (later == 0 || records_in(sets[first - 1]) < 2 * later)) later += records_in(sets[--first]);
  if (first == sets.size()) return;
  sets[first] = merge(std::span(sets).subspan(first));
  sets.resize(first + 1);
}

void Sorter::in_parallel(std::size_t count, const std::function<void(unsigned, std::size_t)>& work) {
  parallel_for(shelf_.meter.threads(), count, 1, [&](unsigned thread, std::size_t task, std::size_t) {
    try {
      work(thread, task);
    } catch (...) {
      failed_ = true;
      throw;
    }
  });
}

}  // namespace ramify::detail
