// The canonical positions in reach of the start, kept by their number of moves from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <ramify/model/results.hpp>
#include <vector>

#include "analysis/findings.hpp"
#include "analysis/scanner.hpp"

namespace ramify::analysis {

/// How much of a space to list.
struct Extent {
  bool drops_dead = false;
  std::uint64_t depth = std::numeric_limits<std::uint64_t>::max();
  std::size_t positions = std::numeric_limits<std::size_t>::max();  ///< No layer is begun beyond so many.
};

class Layers {
 public:
  /// Counts each layer in `census` as it goes, so that a search that is stopped has those to show.
  Layers(const Space& space, Meter& meter, Counts& census, const Extent& extent = {});

  const Buffer<Word>& keys() const { return keys_; }
  std::size_t size() const { return ends_.size() - 1; }
  Keys layer(std::size_t depth) const { return {keys_.data() + ends_[depth], keys_.data() + ends_[depth + 1]}; }
  /// Whether every move leads from its layer to the next. It is known where each layer has one value of `progress`.
  bool is_graded() const { return graded_; }

  /// A way in the fewest moves to an image of each of these listed keys. It is the same for any number of threads.
  std::vector<Path> paths_to(const std::vector<Key>& targets) const;

 private:
  bool has_one_progress(Keys layer) const;
  std::size_t depth_of(const Key& key) const;

  const Space& space_;
  Meter& meter_;
  Buffer<Word> keys_;
  Buffer<std::size_t> ends_;  ///< The first is 0.
  bool graded_;
};

}  // namespace ramify::analysis
