#include "derive/beam.hpp"

#include <algorithm>
#include <bit>
#include <ramify/store/key_index.hpp>

namespace ramify::derive {
namespace {

using detail::Buffer;
using detail::Id;
using rules::Int;

bool is_set(const rules::Variable& variable) { return variable.type.is(rules::Kind::cells); }

/// The sum of the squared distances between all pairs of cells in a position's sets.
class Spread {
 public:
  explicit Spread(const rules::Model& model) : masks_(model.words), points_(64 * model.words) {
    for (const rules::Variable& variable : model.variables) {
      for (std::size_t element = 0; is_set(variable) && element < variable.size(); ++element) {
        for (const std::size_t place : model.board.cells().places()) {
          rules::runtime::put_bits(masks_.data(), variable.offset_of(element) + place, 1, 1);
          points_[variable.offset_of(element) + place] = model.board.point(place);
        }
      }
    }
  }

  Int operator()(const Word* key) const {
    Int count = 0;
    Int squares = 0;
    rules::Point sum;
    for (std::size_t word = 0; word < masks_.size(); ++word) {
      for (Word bits = key[word] & masks_[word]; bits != 0; bits &= bits - 1, ++count) {
        const auto [x, y] = points_[(64 * word) + static_cast<std::size_t>(std::countr_zero(bits))];
        squares += (x * x) + (y * y);
        sum = {sum.x + x, sum.y + y};
      }
    }
    return (count * squares) - (sum.x * sum.x) - (sum.y * sum.y);
  }

 private:
  Key masks_;
  std::vector<rules::Point> points_;  ///< By bit.
};

class Beam {
 public:
  Beam(const detail::Space& space, const Spread& spread, std::size_t width, Meter& meter)
      : space_(space), spread_(spread), width_(width), meter_(meter), keys_(meter), parents_(meter) {}

  bool has_dropped() const { return has_dropped_; }

  std::optional<std::vector<Key>> run() {
    keys_.append(space_.start().data(), space_.words());
    parents_.push_back(0);
    for (std::size_t begin = 0; begin < parents_.size();) {
      const std::size_t end = parents_.size();
      for (std::size_t id = begin; id < end; ++id) {
        if (space_.facts(key(id), detail::ask_ending).over) return path_to(id);
      }
      advance(std::exchange(begin, end), end);
    }
    return std::nullopt;
  }

 private:
  struct Candidate {
    Int spread;
    Id id;
    Id parent;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  const Word* key(std::size_t id) const { return &keys_[id * space_.words()]; }

  void advance(std::size_t begin, std::size_t end) {
    detail::KeyIndex layer(meter_, space_.words());
    Buffer<Candidate> candidates(meter_);
    detail::Children children(space_);
    detail::Ticker ticker(meter_);
    for (std::size_t parent = begin; parent < end; ++parent) {
      ticker.tick();
      children.expand(key(parent), 1, detail::Listing::folded);
      for (std::size_t i = 0; i < children.size(); ++i) layer.prefetch(children.key(i));
      for (std::size_t i = 0; i < children.size(); ++i) {
        const auto [id, fresh] = layer.insert(children.key(i));
        if (fresh) candidates.push_back({spread_(children.key(i)), id, static_cast<Id>(parent)});
      }
    }
    if (candidates.size() > width_) {
      std::ranges::nth_element(candidates, candidates.begin() + width_);
      candidates.resize(width_);
      has_dropped_ = true;
    }
    for (const Candidate& kept : candidates) {
      keys_.append(layer.key(kept.id), space_.words());
      parents_.push_back(kept.parent);
    }
  }

  std::vector<Key> path_to(std::size_t id) const {
    std::vector<Key> path;
    for (; id != 0; id = parents_[id]) path.emplace_back(key(id), key(id) + space_.words());
    path.push_back(space_.start());
    std::ranges::reverse(path);
    return path;
  }

  const detail::Space& space_;
  const Spread& spread_;
  std::size_t width_;
  Meter& meter_;
  Buffer<Word> keys_;  ///< Every layer so far.
  Buffer<Id> parents_;
  bool has_dropped_ = false;
};

}  // namespace

bool has_sets(const rules::Model& model) { return std::ranges::any_of(model.variables, is_set); }

BeamResult search_beam(const rules::Model& model, const detail::Space& space, std::size_t width, Meter& meter) {
  const Spread spread(model);
  try {
    Beam beam(space, spread, width, meter);
    return {beam.run(), beam.has_dropped()};
  } catch (const detail::Stopped& stopped) {
    if (stopped.limit() != detail::Limit::memory) throw;
  }
  return {};
}

}  // namespace ramify::derive
