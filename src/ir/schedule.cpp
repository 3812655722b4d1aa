// Global code motion, after Cliff Click's: a node goes to the latest block that serves all its uses, and from there out
// of as many loops as its operands allow.
//
//     loop { branch { emit f(key) + round } }   ->   %0 = f(key); loop { branch { emit %0 + round } }
#include <algorithm>
#include <utility>

#include "ir/graph.hpp"

namespace ramify::ir {
namespace {

class Scheduler {
 public:
  explicit Scheduler(Graph graph)
      : graph_(std::move(graph)),
        live_(graph_.nodes.size()),
        latest_(graph_.nodes.size()),
        operands_(graph_.nodes.size()),
        places_(graph_.regions.size()) {}

  Module run() && {
    for (const auto& region : graph_.functions) {
      if (region) keep_function(*region);
    }
    for (std::size_t node = graph_.nodes.size(); node-- > 0;) {
      if (live_[node]) place(node);
    }
    for (std::size_t i = 0; i < graph_.functions.size(); ++i) {
      if (const auto region = graph_.functions.at(i)) module_.functions.at(i) = block(*region);
    }
    module_.tables = std::move(graph_.tables);
    return std::move(module_);
  }

 private:
  /// Where a region has come to stand, and what is in it.
  struct Place {
    std::size_t parent = 0;
    std::size_t depth = 0;
    std::size_t loops = 0;
    std::vector<bool> needed;        ///< Of its yields.
    std::vector<std::size_t> nodes;  ///< The last first.
  };

  static std::size_t regions_of(const Node& node) {
    if (node.kind != Node::Kind::instruction || node.op < Opcode::branch) return 0;
    return node.op == Opcode::branch ? 2 : 1;
  }

  // Liveness.

  void keep(Scalar value) {
    if (value.builder() != nullptr) keep(value.node());
  }

  void keep(std::size_t node) {
    if (!live_[node]) waiting_.push_back(node);
    live_[node] = true;
  }

  void keep_yield(std::size_t region, std::size_t index) {
    places_[region].needed.resize(graph_.regions[region].yields.size());
    places_[region].needed[index] = true;
    keep(graph_.regions[region].yields[index]);
  }

  void keep_carried(const Node& construct, std::size_t index) {
    for (std::size_t i = 0; i < regions_of(construct); ++i) keep_yield(construct.index + i, index);
    if (construct.op == Opcode::loop) keep(construct.operands[index + 1]);
  }

  void keep_effects(std::size_t region) {
    places_[region].needed.resize(graph_.regions[region].yields.size());
    for (const std::size_t effect : graph_.regions[region].effects) keep(effect);
  }

  void keep_what_it_needs(const Node& node) {
    if (node.kind == Node::Kind::result) keep_carried(graph_[node.operands[0]], node.index);
    if (node.kind == Node::Kind::parameter && node.index > 0)
      keep_carried(graph_.nodes[graph_.regions[node.scope].owner], node.index - 1);
    for (std::size_t i = 0; i < regions_of(node); ++i) keep_effects(node.index + i);
    if (regions_of(node) == 1) {
      keep(node.operands[0]);
      keep_yield(node.index, node.operands.size() - 1);
      return;
    }
    for (const Scalar operand : node.operands) keep(operand);
  }

  void keep_function(std::size_t region) {
    keep_effects(region);
    for (std::size_t i = 0; i < graph_.regions[region].yields.size(); ++i) keep_yield(region, i);
    while (!waiting_.empty()) {
      const std::size_t node = waiting_.back();
      waiting_.pop_back();
      keep_what_it_needs(graph_.nodes[node]);
    }
    settle(region, 0, false);
  }

  // Placement. Every use of a node is placed before the node is.

  void use(Scalar value, std::size_t region) {
    if (value.builder() == nullptr) return;
    std::size_t& latest = latest_[value.node()];
    if (latest == 0) latest = region;
    while (latest != region) {
      std::size_t& deeper = places_[latest].depth > places_[region].depth ? latest : region;
      deeper = places_[deeper].parent;
    }
  }

  void settle(std::size_t region, std::size_t parent, bool is_loop) {
    Place& place = places_[region];
    place.parent = parent;
    place.depth = places_[parent].depth + 1;
    place.loops = places_[parent].loops + (is_loop ? 1 : 0);
    for (const Scalar value : needed(region, graph_.regions[region].yields)) use(value, region);
  }

  /// Those of the values that go with the region's needed yields, after the first `kept`.
  std::vector<Scalar> needed(std::size_t region, const std::vector<Scalar>& values, std::size_t kept = 0) const {
    std::vector<Scalar> found;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i < kept || places_[region].needed[i - kept]) found.push_back(values[i]);
    }
    return found;
  }

  std::vector<Scalar> live_operands(const Node& node) const {
    return regions_of(node) == 1 ? needed(node.index, node.operands, 1) : node.operands;
  }

  void place(std::size_t id) {
    const Node& node = graph_.nodes[id];
    if (node.kind == Node::Kind::level || node.kind == Node::Kind::parameter) return;
    std::size_t best = node.pinned ? node.scope : latest_[id];
    if (node.kind != Node::Kind::result) {
      for (std::size_t region = best; region != node.scope && places_[region].parent != 0;) {
        region = places_[region].parent;
        if (places_[region].loops < places_[best].loops) best = region;
      }
      places_[best].nodes.push_back(id);
    }
    for (const Scalar operand : live_operands(node)) use(operand, best);
    for (std::size_t i = 0; i < regions_of(node); ++i) settle(node.index + i, best, node.op == Opcode::loop);
  }

  // Numbering, in the order of the finished code, so that dead nodes leave no trace.

  Operand operand(Scalar value) {
    if (const auto literal = value.literal()) return {Operand::Kind::literal, *literal};
    const Node& node = graph_[value];
    if (node.kind == Node::Kind::refinement) return operand(node.operands[0]);
    std::optional<Operand>& known = operands_[value.node()];
    if (!known && node.kind == Node::Kind::level) {
      known = {Operand::Kind::level, static_cast<Int>(module_.level.size())};
      module_.level.push_back(node.range.low);
    }
    return known.value();
  }

  std::vector<Operand> operands(const std::vector<Scalar>& values) {
    std::vector<Operand> all;
    all.reserve(values.size());
    for (const Scalar value : values) all.push_back(operand(value));
    return all;
  }

  Int define(std::size_t node) {
    operands_[node] = {Operand::Kind::value, module_.values};
    return module_.values++;
  }

  std::vector<Int> define_results(std::size_t id) {
    const Node& node = graph_.nodes[id];
    if (regions_of(node) == 0) return node.op <= Opcode::scratch_load ? std::vector{define(id)} : std::vector<Int>{};
    std::vector<Int> results;
    for (std::size_t next = id + 1; next < graph_.nodes.size() && graph_.nodes[next].kind == Node::Kind::result;
         ++next) {
      if (places_[node.index].needed[graph_.nodes[next].index]) results.push_back(define(next));
    }
    return results;
  }

  Block block(std::size_t region) {
    Block made;
    for (const Scalar parameter : needed(region, graph_.regions[region].parameters, 1))
      made.parameters.push_back(define(parameter.node()));
    std::ranges::reverse(places_[region].nodes);
    for (const std::size_t id : places_[region].nodes) {
      const Node& node = graph_.nodes[id];
      if (node.kind == Node::Kind::refinement) continue;
      Instruction instruction{node.op, operands(live_operands(node)), {}, {}};
      for (std::size_t i = 0; i < regions_of(node); ++i) instruction.blocks.push_back(block(node.index + i));
      instruction.results = define_results(id);
      made.code.push_back(std::move(instruction));
    }
    made.yields = operands(needed(region, graph_.regions[region].yields));
    return made;
  }

  Graph graph_;
  std::vector<bool> live_;
  std::vector<std::size_t> waiting_;
  std::vector<std::size_t> latest_;  ///< For each node, the innermost region around all its uses.
  std::vector<std::optional<Operand>> operands_;
  std::vector<Place> places_;
  Module module_;
};

}  // namespace

Module schedule(Graph graph) { return Scheduler(std::move(graph)).run(); }

}  // namespace ramify::ir
