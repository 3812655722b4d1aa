// The trees that can be drawn of a model.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "draw/drawing.hpp"
#include "explore/positions.hpp"

namespace ramify::explore {

inline constexpr std::size_t most_graph_edges = 10 * figure::most_nodes;

/// Without one, a tree past the limit is cut to fit. With one, it is an `InputError`.
using Depth = std::optional<std::uint64_t>;

struct TreeOptions {
  Depth depth;
  bool values = false;    ///< Games: colour by value, and mark the best line.
  bool strategy = false;  ///< Games: one move for the player who can force the result, and every reply.
  bool graph = false;     ///< Each position once.
  bool payoffs = false;   ///< Games: give every leaf a payoff, even where play would go on.
};

/// Every move from every position.
figure::Drawing move_tree(Positions& positions, const TreeOptions& options);

/// What a puzzle's search visits, on one thread. `result` says how the search ended.
figure::Drawing search_tree(Positions& positions, Depth depth, Result& result);

/// What alpha-beta reads of a game.
figure::Drawing alpha_beta_tree(Positions& positions, Depth depth);

/// Every move and every outcome of rules with chance. `result` names the solver, if it was asked.
figure::Drawing chance_tree(Positions& positions, const TreeOptions& options, Result& result);
/// Puts it on the edge from a chance node.
void set_probability(figure::Node& node, const std::string& fraction);

struct LeavesOptions {
  bool prune = false;
  bool root_maximises = true;
  std::size_t branching = 0;  ///< If it is not 0, the text is one row of leaves.
};

/// A tree given as nested lists of numbers, with the values that minimax or alpha-beta finds.
figure::Drawing leaves_tree(std::string_view text, const LeavesOptions& options);

/// The same by expectimax. `level_names` are max, min and chance, from the root down and round again.
figure::Drawing expectimax_tree(std::string_view text, std::string_view level_names, std::size_t branching);

/// A drawing of the subject with no nodes yet.
figure::Drawing blank_drawing(const Positions& positions);
/// For a tree that fits only to depth `fits`: notes that, or throws `InputError` if more was asked for.
void report_cut(figure::Drawing& drawing, Depth asked, std::uint64_t fits);

}  // namespace ramify::explore
