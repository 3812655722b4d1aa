// The symmetries of a coloured graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ramify::rules {

using Vertex = std::uint32_t;
/// Where each vertex goes.
using Permutation = std::vector<Vertex>;

/// Undirected. To give an edge a direction or a label, put a vertex of its own colour on it.
class ColouredGraph {
 public:
  Vertex add_vertex(std::uint32_t colour) {
    colours_.push_back(colour);
    return static_cast<Vertex>(colours_.size() - 1);
  }
  void add_edge(Vertex a, Vertex b) { edges_.emplace_back(a, b); }

  /// Generators of the automorphism group, as they act on the first `watched` vertices, which must have colours that no
  /// others have. Those that move none of them are left out. It cannot be interrupted, so bound the graph's size.
  std::vector<Permutation> automorphisms(std::size_t watched) const;

 private:
  std::vector<std::uint32_t> colours_;
  std::vector<std::pair<Vertex, Vertex>> edges_;
};

}  // namespace ramify::rules
