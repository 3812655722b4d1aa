// A sweep's store for a graph that keeps first ways. It has told the positions apart already, and numbered them in
// the order of the sweep, so a layer is a range of numbers and no set is needed.
#pragma once

#include <algorithm>
#include <numeric>
#include <ramify/puzzle/sweep_parts.hpp>
#include <ranges>
#include <utility>
#include <vector>

#include "function_graph.hpp"

namespace ramify::python {

class NumberedLayers final : public detail::LayerStore {
 public:
  explicit NumberedLayers(FunctionGraph& graph) : graph_(graph), begins_(graph.allowance().meter()) {}

  std::optional<detail::SweepState> open(Admit admit) override {
    admit_ = std::move(admit);
    return std::nullopt;
  }

  void scan(const Visit& visit) override {
    constexpr std::size_t piece = 2048;
    for (std::size_t first = begin_; first < end_; first += piece) {
      scanned_.resize(std::min<std::size_t>(piece, end_ - first));
      std::iota(scanned_.begin(), scanned_.end(), first);
      visit(0, scanned_.data(), scanned_.size());
    }
  }

  void add(unsigned thread, const detail::Word* keys, std::size_t count) override {
    added_.assign(keys, keys + count);
    next_end_ += static_cast<Id>(admit_(thread, added_.data(), count));
  }

  void close_next() override {}
  void forget_seen() override {}

  void step_forward() override {
    begin_ = std::exchange(end_, next_end_);
    begins_.push_back(begin_);
  }

  /// The goal is the last position of all, and of each layer before it only its ancestor is wanted.
  void step_back_to(std::uint64_t depth) override {
    const auto is_earlier = [&, child = end_ - 1](Id id) {
      const FunctionGraph::Moves moves = graph_.moves(id);
      return moves.end != 0 && moves.end <= child;  // After the goal, none was expanded.
    };
    const auto layer = std::views::iota(begins_[depth], begins_[depth + 1]);
    begin_ = *std::ranges::partition_point(layer, is_earlier);
    end_ = begin_ + 1;
  }

 private:
  FunctionGraph& graph_;
  Admit admit_;
  Id begin_ = 0;
  Id end_ = 0;
  Id next_end_ = 0;
  detail::Buffer<Id> begins_;  ///< For each layer.
  std::vector<detail::Word> scanned_;
  std::vector<detail::Word> added_;
};

}  // namespace ramify::python
