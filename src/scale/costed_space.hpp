// Lets a sweep find the cheapest way, where moves differ in cost.
#pragma once

#include <cstddef>
#include <limits>
#include <ramify/model/space.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/keys.hpp>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Its key is the cost of reaching a position, then the position. Layer n of a sweep then holds the positions
/// that n moves reach more cheaply than any fewer, as in Bellman and Ford's method; and a layer's least goal is
/// its cheapest.
class CostedSpace final : public Space {
 public:
  static constexpr Word no_bound = std::numeric_limits<Word>::max();

  explicit CostedSpace(const Space& plain) : Space(widened(plain.traits()), costed_start(plain)), plain_(plain) {}

  static Key position_of(const Key& key) { return {key.begin() + 1, key.end()}; }

  /// From now on, children that cost this much or more are left out. Not while a layer is being expanded.
  void set_bound(Word cost) { bound_ = cost; }

  void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const override {
    Children children(plain_);
    children.expand(positions(keys, count).data(), count, how);
    for (std::size_t parent = 0; parent < count; ++parent) {
      const auto paid = static_cast<Cost>(keys[parent * words()]);
      for (std::size_t i = children.begin_of(parent); i < children.end_of(parent); ++i) {
        const auto cost = static_cast<Word>(add_cost(paid, children.edge(i).cost));
        if (cost >= bound_) continue;
        if (sink.count == sink.capacity) sink.grow(sink);
        if (sink.edges != nullptr) sink.edges[sink.count] = children.edge(i);
        Word* child = sink.keys + (sink.count++ * words());
        child[0] = cost;
        copy_key(children.key(i), child + 1, plain_.words());
      }
      if (sink.ends != nullptr) sink.ends[parent] = sink.count;
    }
  }

  void evaluate(const Word* keys, std::size_t count, Questions asked, Facts* facts) const override {
    plain_.evaluate(positions(keys, count).data(), count, asked, facts);
  }

  void canonicalize(Word* keys, std::size_t count) const override {
    for (std::size_t i = 0; i < count; ++i) plain_.canonicalize(keys + (i * words()) + 1, 1);
  }

 private:
  static Traits widened(Traits traits) {
    ++traits.words;
    return traits;
  }

  static Key costed_start(const Space& plain) {
    Key key(1 + plain.words());
    copy_key(plain.start().data(), &key[1], plain.words());
    return key;
  }

  std::vector<Word> positions(const Word* keys, std::size_t count) const {
    const std::size_t width = plain_.words();
    std::vector<Word> plain(count * width);
    for (std::size_t i = 0; i < count; ++i) copy_key(keys + (i * words()) + 1, &plain[i * width], width);
    return plain;
  }

  const Space& plain_;
  Word bound_ = no_bound;
};

}  // namespace ramify::detail
