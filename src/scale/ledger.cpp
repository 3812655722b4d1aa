#include "scale/ledger.hpp"

#include <map>
#include <string>
#include <utility>

namespace ramify::detail {

Ledger::Ledger(WorkFolder& folder, Cluster& cluster) : folder_(folder), cluster_(cluster) {
  const std::optional<Checkpoint> own = cluster.rank() == 0 ? folder.claim() : std::nullopt;
  const Words told = cluster.meet(own ? own->pack() : Words{}).front();
  folder.require_shared();
  if (told.empty()) return;
  Checkpoint checkpoint = Checkpoint::unpack(told);
  found_ = std::move(checkpoint.shares);
  milestone = std::move(checkpoint);
  resumed_at_ = milestone.state.depth;
}

void Ledger::restore(const Shelf& layer_shelf, Sorter& seen_sorter) {
  std::map<std::string, std::shared_ptr<Run>> opened;  // A layer's runs may be among the seen too.
  const auto open = [&](const Share::Sets& entries, const Shelf& shelf) {
    std::vector<RunSet> sets(entries.size());
    for (std::size_t set = 0; set < sets.size(); ++set) {
      for (const RunEntry& entry : entries[set]) {
        auto& run = opened[entry.name];
        if (!run) run = saved_.emplace_back(std::make_shared<Run>(shelf, entry));
        sets[set].push_back(run);
      }
    }
    return sets;
  };
  const bool same_ranks = found_.size() == cluster_.size();
  const Share share = same_ranks ? found_[cluster_.rank()] : deal();
  found_.clear();
  layers = open(share.layers, layer_shelf);
  seen = open(share.seen, seen_sorter.shelf());
  if (same_ranks) return;
  // Layers are only ever scanned, which any rank can do. The positions seen must go to their new owners.
  Router router = seen_sorter.router();
  seen_sorter.scan(joined(seen), [&](unsigned thread, const Word* records, std::size_t count) {
    router.send(thread, records, count);
  });
  router.settle();
  seen = {seen_sorter.merge(seen_sorter.take_added())};
}

/// This rank's hand, when the runs of another number of ranks are dealt out in turn.
Share Ledger::deal() const {
  Share dealt{Share::Sets(found_.front().layers.size()), Share::Sets(1)};
  std::map<std::string, std::size_t> turns;
  const auto take_turns = [&](const std::vector<RunEntry>& runs, std::vector<RunEntry>& hand) {
    for (const RunEntry& run : runs) {
      const std::size_t turn = turns.try_emplace(run.name, turns.size()).first->second;
      if (turn % cluster_.size() == cluster_.rank()) hand.push_back(run);
    }
  };
  for (std::size_t layer = 0; layer < dealt.layers.size(); ++layer) {
    for (const Share& share : found_) take_turns(share.layers[layer], dealt.layers[layer]);
  }
  for (const Share& share : found_) {
    for (const auto& set : share.seen) take_turns(set, dealt.seen.front());
  }
  return dealt;
}

/// A checkpoint lists all the layers, so in a very deep search it takes longer than a thin layer does to redo.
bool Ledger::is_due_after(std::uint64_t positions) {
  constexpr std::uint64_t always_saved = 100;
  constexpr std::uint64_t positions_per_listed_layer = 64;
  unsaved_positions_ += positions;
  ++steps_;
  return steps_ <= always_saved || unsaved_positions_ >= positions_per_listed_layer * steps_;
}

void Ledger::save() {
  unsaved_positions_ = 0;
  RunSet runs = joined(std::vector{joined(layers), joined(seen)});
  for (const auto& run : runs) run->make_durable();
  Share own;
  for (const RunSet& set : layers) own.layers.push_back(entries_of(set));
  for (const RunSet& set : seen) own.seen.push_back(entries_of(set));
  const std::vector<Words> shares = cluster_.meet(own.pack());
  if (cluster_.rank() == 0) {
    Checkpoint checkpoint{milestone, {}};
    for (const Words& share : shares) checkpoint.shares.push_back(Share::unpack(share));
    folder_.commit(checkpoint);
  }
  saved_ = std::move(runs);
}

}  // namespace ramify::detail
