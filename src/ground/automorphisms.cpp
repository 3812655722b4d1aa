#include "ground/automorphisms.hpp"

#include <algorithm>
#include <memory>

extern "C" {
#include <bliss/bliss_C.h>
}

namespace ramify::rules {

std::vector<Permutation> ColouredGraph::automorphisms(std::size_t watched) const {
  struct Found {
    std::size_t watched;
    std::vector<Permutation> generators;
  };
  const auto take = [](void* context, unsigned /*vertices*/, const unsigned* images) {
    Found& so_far = *static_cast<Found*>(context);
    if (!std::is_sorted(images, images + so_far.watched))
      so_far.generators.emplace_back(images, images + so_far.watched);
  };
  const std::unique_ptr<BlissGraph, void (*)(BlissGraph*)> graph(bliss_new(0), bliss_release);
  for (const std::uint32_t colour : colours_) bliss_add_vertex(graph.get(), colour);
  for (const auto& [a, b] : edges_) bliss_add_edge(graph.get(), a, b);
  // bliss 0.73 leaks memory where colours and degrees tell all vertices apart, so it gets two that nothing does.
  for (int twin = 0; twin < 2; ++twin) bliss_add_vertex(graph.get(), ~0U);
  Found found{watched, {}};
  bliss_find_automorphisms(graph.get(), take, &found, nullptr);
  return std::move(found.generators);
}

}  // namespace ramify::rules
