// What a kernel exports to the searches that are built into the program.
#pragma once

#include <ramify/kernel/batch.hpp>

namespace ramify::rules::runtime {

struct SweepCalls {
  void (*expand)(const detail::Word*, detail::Size, detail::Listing, detail::Sink&);
  void (*judge)(const detail::Word*, detail::Size, detail::Questions, detail::Facts*);
  void (*fold)(detail::Word*, detail::Size);
  detail::Word (*weigh)(const detail::Word*, detail::Size);
};

template <class Rules>
constexpr SweepCalls sweep_calls() {
  using detail::Listing;
  using detail::Size;
  using detail::Word;
  return {
      [](const Word* keys, Size count, Listing how, detail::Sink& sink) {
        if (how == Listing::folded && Rules::has_folded_moves) {
          detail::expand_batch<Rules::has_folded_moves ? Listing::folded : Listing::declared>(Rules{}, keys, count,
                                                                                              sink);
          return;
        }
        const Size first = sink.count;
        detail::expand_batch<Listing::declared>(Rules{}, keys, count, sink);
        if (how == Listing::folded)
          detail::fold_batch(Rules{}, sink.keys + (first * detail::words_of<Rules>), sink.count - first);
      },
      [](const Word* keys, Size count, detail::Questions asked, detail::Facts* facts) {
        detail::evaluate_batch(Rules{}, keys, count, asked, facts);
      },
      [](Word* keys, Size count) { detail::fold_batch(Rules{}, keys, count); },
      [](const Word* keys, Size count) {
        Word total = 0;
        for (Size i = 0; i < count; ++i) total += Rules::orbit(keys + (i * detail::words_of<Rules>));
        return total;
      },
  };
}

}  // namespace ramify::rules::runtime
