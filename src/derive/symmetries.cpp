#include "derive/symmetries.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace ramify::derive {
namespace {

using rules::Circuit;
using rules::Gate;
using rules::Int;
using rules::Vertex;

/// The circuit as a graph. A gate's colour holds its height, which tells its inputs from its users.
class CircuitGraph {
 public:
  CircuitGraph(const Circuit& circuit, const Symmetries& found)
      : circuit_(circuit), found_(found), vertices_(circuit.size(), absent) {
    for (Gate gate = 0; gate < circuit.size(); ++gate) {
      Int& height = heights_.emplace_back();
      if (circuit[gate].kind == Circuit::Kind::fixpoint) continue;
      for (const Gate input : circuit[gate].inputs) height = std::max(height, heights_[input] + 1);
    }
    for (const auto& [var, code] : found.facts) {
      const bool varies = found.vars[var].codes[code] && found.vars[var].codes.count() > 1;
      add(varies ? Role::fact : Role::fixed, varies ? 0 : static_cast<Int>(found.first[var] + code));
    }
    for (std::size_t var = 0; var < found.vars.size(); ++var) link_facts(add(Role::var), var, found.vars[var].codes);
  }

  void add_move(const rules::CircuitTask::Move& move) {
    const Vertex vertex = add(Role::move);
    graph_.add_edge(vertex, label(Role::legal, 0, move.legal));
    for (const auto& [cost, when] : move.cost) graph_.add_edge(vertex, label(Role::cost, cost, when));
    for (const auto& [var, cases] : move.changes) {
      for (const auto& [code, when] : cases) {
        if (!found_.vars[var].codes[static_cast<std::size_t>(code)]) continue;
        const Vertex change = label(Role::change, 0, when);
        graph_.add_edge(vertex, change);
        link_facts(change, var, rules::ValueSet().set(static_cast<std::size_t>(code)));
      }
    }
  }

  void add_ends(const rules::CircuitTask& task, bool keeps_hints) {
    label(Role::goal, 0, task.goal);
    if (!keeps_hints) return;
    label(Role::dead, 0, task.dead);
    for (const auto& [estimate, when] : task.estimate) label(Role::estimate, estimate, when);
  }

  /// Compiled rules take `distinct` for granted, so an image must keep to it.
  void add_distinct(const rules::Model& model) {
    std::map<std::pair<std::size_t, std::size_t>, Vertex> exclusions;
    for (const auto& [var, code] : found_.facts) {
      const rules::GroundVariable& ground = found_.vars[var];
      const rules::Variable& variable = model.variables[ground.variable];
      const bool is_set = variable.type.is(rules::Kind::cells);
      if (!variable.distinct || !ground.codes[code] || (is_set && code == 0)) continue;
      const auto [exclusion, is_new] = exclusions.try_emplace({ground.variable, is_set ? ground.place : code});
      if (is_new) exclusion->second = add(Role::exclusion);
      link_facts(exclusion->second, var, rules::ValueSet().set(code));
    }
  }

  std::vector<rules::Permutation> automorphisms() {
    while (!unlinked_.empty()) {
      const Gate gate = unlinked_.back();
      unlinked_.pop_back();
      const Circuit::Node& node = circuit_[gate];
      if (node.kind == Circuit::Kind::test)
        link_facts(vertices_[gate], static_cast<std::size_t>(node.number), node.codes);
      for (const Gate input : node.inputs) {
        const bool may_loop = node.kind == Circuit::Kind::fixpoint;
        const Vertex below = may_loop ? attach(label(Role::definition, 0, input), Role::defined) : vertex_of(input);
        graph_.add_edge(vertices_[gate], below);
      }
    }
    return graph_.automorphisms(found_.facts.size());
  }

 private:
  enum class Role : std::uint8_t {
    fact,
    fixed,
    var,
    exclusion,
    gate,
    defined,
    definition,
    move,
    legal,
    cost,
    change,
    goal,
    dead,
    estimate
  };
  static constexpr Vertex absent = ~Vertex{0};

  Vertex add(Role role, Int number = 0, Int detail = 0) {
    const std::array description{static_cast<Int>(role), number, detail};
    return graph_.add_vertex(colours_.try_emplace(description, colours_.size()).first->second);
  }

  Vertex vertex_of(Gate gate) {
    if (vertices_[gate] != absent) return vertices_[gate];
    const Circuit::Node& node = circuit_[gate];
    unlinked_.push_back(gate);
    Int number = node.kind == Circuit::Kind::test ? 0 : node.number;
    if (node.kind == Circuit::Kind::total) number = totals_.try_emplace(node.codes, totals_.size()).first->second;
    return vertices_[gate] = add(Role::gate, number, (8 * heights_[gate]) + static_cast<Int>(node.kind));
  }

  Vertex attach(Vertex vertex, Role role, Int number = 0) {
    const Vertex added = add(role, number);
    graph_.add_edge(added, vertex);
    return added;
  }
  Vertex label(Role role, Int number, Gate gate) { return attach(vertex_of(gate), role, number); }

  void link_facts(Vertex vertex, std::size_t var, const rules::ValueSet& codes) {
    for (std::size_t code = 0; code < std::size_t{1} << found_.vars[var].bits; ++code) {
      if (codes[code]) graph_.add_edge(vertex, static_cast<Vertex>(found_.first[var] + code));
    }
  }

  const Circuit& circuit_;
  const Symmetries& found_;
  rules::ColouredGraph graph_;
  std::map<std::array<Int, 3>, std::uint32_t> colours_;
  std::unordered_map<rules::ValueSet, Int> totals_;
  std::vector<Int> heights_;
  std::vector<Vertex> vertices_;  ///< By gate.
  std::vector<Gate> unlinked_;
};

}  // namespace

Symmetries find_symmetries(const rules::Model& model, const rules::CircuitTask& task, bool keeps_hints) {
  Symmetries found{task.circuit.vars(), {}, {}, {}};
  for (std::size_t var = 0; var < found.vars.size(); ++var) {
    found.first.push_back(found.facts.size());
    for (std::size_t code = 0; code < std::size_t{1} << found.vars[var].bits; ++code)
      found.facts.push_back({var, code});
  }
  CircuitGraph graph(task.circuit, found);
  for (const rules::CircuitTask::Move& move : task.moves) graph.add_move(move);
  graph.add_ends(task, keeps_hints);
  graph.add_distinct(model);
  found.generators = graph.automorphisms();
  return found;
}

}  // namespace ramify::derive
