// What a checkpoint says: the sweep's state, and which files hold each rank's positions.
#pragma once

#include <cstdint>
#include <ramify/puzzle/sweep_parts.hpp>
#include <set>
#include <string>
#include <vector>

#include "scale/words.hpp"

namespace ramify::detail {

struct RunEntry {
  std::string name;
  std::uint64_t records = 0;
  std::uint64_t index_offset = 0;
};

struct Share {
  using Sets = std::vector<std::vector<RunEntry>>;

  Sets layers;  ///< Those that are kept, the current one last.
  Sets seen;    ///< Each position is with its owner. Going backward, these are the positions with known values.

  Words pack() const {
    Packer out;
    for (const Sets* sets : {&layers, &seen}) {
      out.number(sets->size());
      for (const auto& set : *sets) {
        out.number(set.size());
        for (const RunEntry& run : set) out.text(run.name).number(run.records).number(run.index_offset);
      }
    }
    return out.packed();
  }

  static Share unpack(const Words& words) {
    Unpacker in(words);
    Share share;
    for (Sets* sets : {&share.layers, &share.seen}) {
      for (Word left = in.number(); left > 0; --left) {
        auto& set = sets->emplace_back();
        for (Word runs = in.number(); runs > 0; --runs) set.push_back({in.text(), in.number(), in.number()});
      }
    }
    return share;
  }
};

/// How far the search has come. It is the same on every rank.
struct Milestone {
  SweepState state;
  Words weights;   ///< Of every layer so far.
  Words backward;  ///< How far values have been worked back. Empty while the sweep goes forward.
};

struct Checkpoint : Milestone {
  std::vector<Share> shares;  ///< By rank.

  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const Share& share : shares) {
      for (const Share::Sets* sets : {&share.layers, &share.seen}) {
        for (const auto& set : *sets) {
          for (const RunEntry& run : set) names.insert(run.name);
        }
      }
    }
    return names;
  }

  Words pack() const {
    Packer out;
    out.number(state.depth).findings(state.layer).number(state.most_seen);
    out.number(state.forgotten.has_value()).number(state.forgotten.value_or(0));
    out.number(state.dropped_dead).number(state.goal_depth).number(state.trail.size());
    for (const Key& key : state.trail) out.words(key);
    out.words(weights).words(backward).number(shares.size());
    for (const Share& share : shares) out.words(share.pack());
    return out.packed();
  }

  static Checkpoint unpack(const Words& words) {
    Unpacker in(words);
    Checkpoint checkpoint;
    SweepState& state = checkpoint.state;
    state.depth = in.number();
    state.layer = in.findings();
    state.most_seen = in.number<Score>();
    const bool forgot = in.number<bool>();
    if (const auto forgotten = in.number<Score>(); forgot) state.forgotten = forgotten;
    state.dropped_dead = in.number<bool>();
    state.goal_depth = in.number();
    for (Word left = in.number(); left > 0; --left) state.trail.push_back(in.words());
    checkpoint.weights = in.words();
    checkpoint.backward = in.words();
    for (Word left = in.number(); left > 0; --left) checkpoint.shares.push_back(Share::unpack(in.words()));
    return checkpoint;
  }
};

}  // namespace ramify::detail
