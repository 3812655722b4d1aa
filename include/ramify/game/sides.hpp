// Halves a game whose rules treat both players alike, by keeping only the positions with A to move.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ramify/model/space.hpp>
#include <ramify/store/key_index.hpp>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

/// Where a key holds the mover, and what belongs to each player. Places count bits from the lowest of the first word.
class Sides {
 public:
  explicit Sides(std::size_t mover_place) : mover_(mover_place) {}

  /// A's `bits` bits at `a` answer to B's at `b`.
  void pair(std::size_t a, std::size_t b, std::size_t bits) {
    while (bits > 0) {
      const std::size_t some = std::min({bits, 64 - (a % 64), 64 - (b % 64)});
      pairs_.push_back({a, b, ~Word{0} >> (64 - some)});
      a += some;
      b += some;
      bits -= some;
    }
  }

  /// Where a swap takes the bit at that place.
  std::size_t image_of(std::size_t place) const {
    for (const auto [a, b, mask] : pairs_) {
      if (place >= a && place - a < 64 && ((mask >> (place - a)) & 1) != 0) return b + (place - a);
      if (place >= b && place - b < 64 && ((mask >> (place - b)) & 1) != 0) return a + (place - b);
    }
    return place;
  }

  /// The first such key from `key` on, or `end`.
  Word* next_with_b_to_move(Word* key, const Word* end, std::size_t words) const {
    const auto [word, bit] = std::pair(mover_ / 64, Word{1} << (mover_ % 64));
    while (key != end && (key[word] & bit) == 0) key += words;
    return key;
  }

  void swap(Word* keys, std::size_t count, std::size_t words) const {
    const auto [word, bit] = std::pair(mover_ / 64, Word{1} << (mover_ % 64));
    for (std::size_t i = 0; i < count; ++i) keys[(i * words) + word] ^= bit;
    for (const auto [a, b, mask] : pairs_) {
      for (Word* key = keys; key != keys + (count * words); key += words) {
        const Word differs = ((key[a / 64] >> (a % 64)) ^ (key[b / 64] >> (b % 64))) & mask;
        key[a / 64] ^= differs << (a % 64);
        key[b / 64] ^= differs << (b % 64);
      }
    }
  }

  void give_a_the_move(Word* keys, std::size_t count, std::size_t words) const {
    const Word* end = keys + (count * words);
    while ((keys = next_with_b_to_move(keys, end, words)) != end) swap(keys, 1, words);
  }

  Key with_a_to_move(Key key) const {
    give_a_the_move(key.data(), 1, key.size());
    return key;
  }

 private:
  struct Pair {
    std::size_t a;
    std::size_t b;
    Word mask;
  };

  std::size_t mover_;
  std::vector<Pair> pairs_;
};

/// Whether play soon reaches a position from both sides. If it does not, swapping them would save nothing.
inline bool sides_meet(const Space& space, const Sides& sides, Meter& meter) {
  KeyIndex met(meter, space.words());
  Children children(space, Children::Detail::keys_only);
  met.insert(space.folded(space.start()).data());
  for (std::size_t next = 0; next < met.size() && met.size() < 4096; ++next) {
    meter.poll();
    children.expand(met.key(next), 1, Listing::folded);
    for (std::size_t i = 0; i < children.size(); ++i) met.insert(children.key(i));
    sides.swap(children.key(0), children.size(), space.words());
    space.canonicalize(children.key(0), children.size());
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (met.find(children.key(i))) return true;
    }
  }
  return false;
}

/// Every key has A to move, and its moves are made from B's side, which leaves A to move again.
/// It is the same game if both sides agree in every position, which the `checked` form proves as it goes.
class OneSided final : public Space {
 public:
  OneSided(const Space& whole, const Sides& sides, bool checked)
      : Space(whole.traits(), sides.with_a_to_move(whole.start())), whole_(whole), sides_(sides), checked_(checked) {}

  /// If `checked`, throws `std::logic_error` where the sides differ.
  void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const override {
    std::vector<Word> swapped(keys, keys + (count * words()));
    sides_.swap(swapped.data(), count, words());
    if (checked_ && !agree(keys, swapped.data(), count)) throw std::logic_error("the rules tell the players apart");
    const std::size_t first = sink.count;
    whole_.expand(swapped.data(), count, how, sink);
    Word* const end = sink.keys + (sink.count * words());
    for (Word* key = sink.keys + (first * words()); (key = sides_.next_with_b_to_move(key, end, words())) != end;) {
      sides_.swap(key, 1, words());
      if (how == Listing::folded) whole_.canonicalize(key, 1);
    }
  }

  void evaluate(const Word* keys, std::size_t count, Questions asked, Facts* facts) const override {
    whole_.evaluate(keys, count, asked, facts);
  }

  void canonicalize(Word* keys, std::size_t count) const override { whole_.canonicalize(keys, count); }

 private:
  /// A few at a time, since the room for their children is made anew in each call.
  bool agree(const Word* a_keys, const Word* b_keys, std::size_t count) const {
    constexpr std::size_t few = 4;
    Children a(whole_);
    Children b(whole_);
    for (std::size_t i = 0; i < count; i += few) {
      if (!agree(a, a_keys + (i * words()), b, b_keys + (i * words()), std::min(few, count - i))) return false;
    }
    return true;
  }

  /// The same moves in the same order, and where there are none, the same verdict.
  bool agree(Children& a, const Word* a_keys, Children& b, const Word* b_keys, std::size_t count) const {
    a.expand(a_keys, count, Listing::declared);
    b.expand(b_keys, count, Listing::declared);
    const auto score = [&](const Word* keys, std::size_t i) { return facts(keys + (i * words()), ask_ending).score; };
    for (std::size_t i = 0; i < count; ++i) {
      if (a.end_of(i) != b.end_of(i)) return false;
      if (a.begin_of(i) == a.end_of(i) && score(a_keys, i) != score(b_keys, i)) return false;
    }
    sides_.swap(a.key(0), a.size(), words());
    return std::equal(a.key(0), a.key(a.size()), b.key(0));
  }

  const Space& whole_;
  const Sides& sides_;
  bool checked_;
};

}  // namespace ramify::detail
