#include "scale/values.hpp"

#include <algorithm>
#include <iterator>
#include <ramify/puzzle/sweep.hpp>
#include <utility>
#include <vector>

#include "scale/disk_backward.hpp"
#include "scale/disk_layers.hpp"
#include "scale/supervise.hpp"

namespace ramify::detail {
namespace {

/// A listed record is a score, a number of plies, then a code with its words reversed.
constexpr std::size_t value_words = 2;

void sweep_forward(const Space& space, Meter& meter, Cluster& cluster, Ledger& ledger) {
  meter.set_activity("listing positions");
  const Layout layout{space.words()};
  DiskLayers store(ledger, cluster, meter, layout, Keep::all_layers);
  ClusterExchange exchange(store, cluster, meter, layout);
  for (LayerSweep sweep(space, meter, 0, exchange); sweep.size() > 0; sweep.advance()) {
    if (sweep.depth() > meter.depth_limit()) throw Stopped(Limit::depth);
  }
}

void add_listed(Sorter& listed, const ValueSink& sink, unsigned thread, const Word* keys,
                std::span<const Value> values) {
  Words codes(values.size() * sink.code_words);
  sink.encode(keys, values.size(), codes.data());
  Words records;
  for (const Word* code = codes.data(); const Value& value : values) {
    records.insert(records.end(), {static_cast<Word>(value.score), value.plies});
    std::reverse_copy(code, code + sink.code_words, std::back_inserter(records));
    code += sink.code_words;
  }
  listed.add(thread, records.data(), values.size());
}

/// Rank 0 reads every rank's sorted list from the shared folder.
void pour(Sorter& listed, Cluster& cluster, const ValueSink& sink) {
  const Shelf& shelf = listed.shelf();
  std::vector<RunSet> sets{listed.merge(listed.take_added())};
  const std::vector<Words> notes = cluster.meet(Share{{entries_of(sets.front())}, {}}.pack());
  if (cluster.rank() == 0) {
    for (const Words& note : std::span(notes).subspan(1)) {
      const Share share = Share::unpack(note);
      sets.emplace_back();
      for (const RunEntry& entry : share.layers.front()) sets.back().push_back(std::make_shared<Run>(shelf, entry));
    }
    Words code(sink.code_words);
    for (const auto united = unite(shelf, sets, {}); united->refill(); shelf.meter.poll()) {
      for (const Word* record = united->at; record != united->end; record += shelf.layout.words) {
        std::reverse_copy(record + value_words, record + shelf.layout.words, code.begin());
        sink.add(code.data(), {static_cast<Score>(record[0]), record[1]});
      }
    }
  }
  cluster.meet();  // The other ranks' lists must last until now.
}

template <class PackedValue>
void list_values(const Space& space, Meter& meter, Cluster& cluster, Ledger& ledger, const ValueSink& sink) {
  const std::size_t thread_bytes = bytes_per_thread(meter, cluster);
  if (ledger.milestone.backward.empty()) sweep_forward(space, meter, cluster, ledger);
  meter.set_activity("solving backward");
  DiskBackward<PackedValue> backward(space, ledger, cluster, meter, thread_bytes);
  backward.run();
  meter.set_activity("writing the table");
  Sorter listed({ledger.folder(), meter, {value_words + sink.code_words, value_words}}, cluster, thread_bytes);
  backward.for_each([&](unsigned thread, const Word* keys, std::span<const Value> values) {
    add_listed(listed, sink, thread, keys, values);
  });
  pour(listed, cluster, sink);
}

}  // namespace

scale::Measured<Result> list_values_at_scale(const Space& space, Meter& meter, Job job, const ValueSink& sink) {
  scale::Measured<Result> result;
  result.stats.algorithm = Algorithm::retrograde;
  job.identity += "values";
  supervise(space, meter, std::move(job), result, result.usage, [&](Cluster& cluster, Ledger* ledger) {
    if (ledger == nullptr) throw InputError("a table can be built at scale only with a work folder");
    // A distance grows by at most one with each layer or round, so it fits however many the positions are.
    if (fits_narrow(space.traits(), 0)) {
      list_values<NarrowValue>(space, meter, cluster, *ledger, sink);
    } else {
      list_values<WideValue>(space, meter, cluster, *ledger, sink);
    }
    result.status = Status::solved;
  });
  return result;
}

}  // namespace ramify::detail
