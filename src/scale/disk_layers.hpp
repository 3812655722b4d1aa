// A sweep's store on disk: layers are sorted runs, duplicates go by merging, and each layer is a checkpoint.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <ramify/puzzle/sweep_parts.hpp>
#include <utility>
#include <vector>

#include "scale/ledger.hpp"
#include "scale/merge.hpp"
#include "scale/sorter.hpp"

namespace ramify::detail {

/// The next layer is the union of the candidates' runs, less the sets of positions seen: the earlier layers,
/// merged from time to time.
class DiskLayers final : public LayerStore {
 public:
  DiskLayers(Ledger& ledger, Cluster& cluster, Meter& meter, const Layout& layout, Keep keep)
      : ledger_(ledger),
        keep_(keep),
        sorter_({ledger.folder(), meter, layout}, cluster, bytes_per_thread(meter, cluster)) {}

  std::optional<SweepState> open(Admit admit) override {
    admit_ = std::move(admit);
    if (!ledger_.resumed_at()) return std::nullopt;
    ledger_.restore(sorter_.shelf(), sorter_);
    return ledger_.milestone.state;
  }

  void scan(const Visit& visit) override { sorter_.scan(ledger_.layers.back(), visit); }
  void add(unsigned thread, const Word* keys, std::size_t count) override { sorter_.add(thread, keys, count); }

  void close_next() override {
    const std::vector<RunSet> candidates = sorter_.take_added();
    sorter_.compact(ledger_.seen);
    std::vector<RunSet> parts(sorter_.most_parts());
    sorter_.for_each_part(candidates, [&](const Sorter::Part& part) { admit_unseen(part, parts[part.number]); });
    next_ = joined(parts);
  }

  void step_forward() override {
    if (keep_ == Keep::current_layer) ledger_.layers.clear();
    if (!next_.empty()) ledger_.seen.push_back(next_);
    ledger_.layers.push_back(std::exchange(next_, {}));
  }

  void step_back_to(std::uint64_t depth) override {
    ledger_.layers.resize(depth + 1);
    forget_seen();
  }

  void forget_seen() override { ledger_.seen.clear(); }

  void save(const SweepState& state) override {
    Words& weights = ledger_.milestone.weights;
    const bool forward = weights.size() == state.depth;
    if (forward) weights.push_back(state.layer.weight);
    if (state.layer.size == 0) forget_seen();
    const bool ends = forward ? state.layer.size == 0 : state.trail.size() > state.goal_depth;
    const std::uint64_t depth = forward ? state.depth : ledger_.layers.size() - 1;
    if (!ledger_.is_due_after(weights[depth]) && !ends) return;
    ledger_.milestone.state = state;
    ledger_.save();
  }

 private:
  void admit_unseen(const Sorter::Part& part, RunSet& admitted) const {
    const Shelf& shelf = sorter_.shelf();
    std::deque<RunReader> seen;  // The latest first: they hold the most duplicates.
    for (const RunSet& set : ledger_.seen) seen.emplace_front(shelf, set, part.range);
    RunWriter writer(shelf);
    for (std::span<Word> keys; !(keys = part.next()).empty();) {
      std::size_t count = keys.size() / shelf.layout.words;
      for (RunReader& old : seen) count = keep_unseen(shelf.layout, keys.data(), count, old);
      writer.write(keys.first(admit_(part.thread, keys.data(), count) * shelf.layout.words));
    }
    writer.finish(admitted);
  }

  Ledger& ledger_;
  Keep keep_;
  Sorter sorter_;
  Admit admit_;
  RunSet next_;
};

}  // namespace ramify::detail
