// What compiled rules export to the searches that are built into the program.
#pragma once

#include <ramify/kernel/batch.hpp>

#include "rules/runtime/bits.hpp"

namespace ramify::rules::runtime {

/// What compiled rules read of their level: see `ir::Module`.
struct LevelData {
  const Int* level;
  const Int* tables;
};

struct SweepCalls {
  void (*expand)(const LevelData&, const Word*, Size, detail::Listing, detail::Sink&);
  void (*evaluate)(const LevelData&, const Word*, Size, detail::Questions, detail::Facts*);
  void (*canonicalize)(const LevelData&, Word*, Size);
  Word (*weigh)(const Word*, Size);
};

template <class Rules>
constexpr SweepCalls sweep_calls() {
  using detail::Listing;
  return {
      [](const LevelData& data, const Word* keys, Size count, Listing how, detail::Sink& sink) {
        const Rules rules(data);
        if (how == Listing::folded && Rules::has_folded_moves) {
          detail::expand_batch<Rules::has_folded_moves ? Listing::folded : Listing::declared>(rules, keys, count, sink);
          return;
        }
        const Size first = sink.count;
        detail::expand_batch<Listing::declared>(rules, keys, count, sink);
        if (how == Listing::folded)
          detail::fold_batch(rules, sink.keys + (first * detail::words_of<Rules>), sink.count - first);
      },
      [](const LevelData& data, const Word* keys, Size count, detail::Questions asked, detail::Facts* facts) {
        detail::evaluate_batch(Rules(data), keys, count, asked, facts);
      },
      [](const LevelData& data, Word* keys, Size count) { detail::fold_batch(Rules(data), keys, count); },
      [](const Word* keys, Size count) {
        Word total = 0;
        for (Size i = 0; i < count; ++i) total += Rules::orbit(keys + (i * detail::words_of<Rules>));
        return total;
      },
  };
}

}  // namespace ramify::rules::runtime
