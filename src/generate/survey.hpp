// A small puzzle's whole space, with each position's distance from a goal. It is made thousands of times a minute, on
// one thread each, and its numbering is the same on every run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ramify/model/space.hpp>
#include <ramify/store/key_index.hpp>
#include <vector>

namespace ramify::generation {

class Survey {
 public:
  /// It gives up at so many positions.
  Survey(const detail::Space& space, detail::Meter& meter, std::size_t most_positions);

  struct Start {
    detail::Id id;
    std::uint32_t length;
    bool is_unique;  ///< It has one shortest solution.
  };

  bool is_complete() const { return is_complete_; }
  std::size_t size() const { return index_.size(); }
  /// The positions that can be solved, the nearest to a goal first. The space's own start has the id 0.
  const std::vector<Start>& starts() const { return starts_; }
  detail::Key key(detail::Id id) const { return index_.copy(id); }

 private:
  struct Arc {
    detail::Id from;
    detail::Id to;
  };

  void go_back(const std::vector<Arc>& arcs);

  detail::KeyIndex index_;
  std::vector<Start> starts_;
  bool is_complete_ = false;
};

}  // namespace ramify::generation
