// Chosen moves between the positions of an index, stored so that their paths can be counted.
//
// Under symmetry a node is a class of positions, with the moves of one member. If no two moves coincide, each path
// through the classes is played by exactly one sequence of real moves from the start, so the counts are the true ones.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/scanner.hpp"

namespace ramify::analysis {

class Digraph {
 public:
  Digraph(Meter& meter, std::size_t nodes) : rows_(meter, nodes), arcs_(meter, 1) {}

  /// Gives each parent those of its moves that `keep(parent, child)` accepts. `ids` are the children's.
  /// Many threads may call it at once.
  template <class Keep>
  void add(const SuccessorBatch& batch, std::span<const Id> ids, const Keep& keep) {
    const detail::Children& children = batch.children();
    std::vector<Id> rows(batch.size() + children.size());
    std::size_t size = 0;
    for (std::size_t parent = 0; parent < batch.size(); ++parent) {
      const std::size_t head = size++;
      for (std::size_t child = children.begin_of(parent); child < children.end_of(parent); ++child) {
        rows[size] = ids[child];
        size += keep(parent, child) ? 1U : 0U;
      }
      rows[head] = static_cast<Id>(size - head - 1);
    }
    const std::scoped_lock lock(mutex_);
    for (std::size_t parent = 0, head = 0; parent < batch.size(); ++parent, head += rows[head] + 1) {
      rows_[batch.place(parent)] = arcs_.size() + head;
    }
    arcs_.append(rows.data(), size);
  }

  std::size_t size() const { return rows_.size(); }
  std::span<const Id> arcs(Id node) const { return {arcs_.data() + rows_[node] + 1, arcs_[rows_[node]]}; }
  /// The first step of reading a node's arcs, and the second.
  void prefetch_row(Id node) const { __builtin_prefetch(&rows_[node]); }
  void prefetch_arcs(Id node) const { __builtin_prefetch(&arcs_[rows_[node]]); }

 private:
  Buffer<std::size_t> rows_;
  Buffer<Id> arcs_;  ///< A row is its length, then its targets. The first is empty.
  std::mutex mutex_;
};

/// In decimal.
struct PathCounts {
  std::string all;       ///< The empty path too: the nodes of the tree that the graph unfolds into.
  std::string complete;  ///< Those that end at a node without arcs.
};

/// Of the paths from `start`. None if they can loop.
std::optional<PathCounts> count_paths(const Digraph& graph, Id start, Meter& meter);

/// In order, the nodes that every complete path passes through after `start` and before its end.
/// There must be such a path.
std::vector<Id> bottlenecks(const Digraph& graph, Id start, Meter& meter);

}  // namespace ramify::analysis
