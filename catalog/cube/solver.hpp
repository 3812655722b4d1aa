// Which searches and tables a cube gets.
#pragma once

#include <optional>
#include <ramify/puzzle/deepening.hpp>
#include <vector>

#include "catalog/cube/axis_table.hpp"

namespace ramify::cube {

/// For one cube that can be solved. What it has found so far stays true after `Stopped`.
class Solver {
 public:
  Solver(const Cube& cube, Meter& meter) : cube_(cube), meter_(meter), proof_(meter) {}

  /// Finds a short solution. Goes on to the shortest if that is asked for, or if the depth limit needs it.
  void run(bool shortest);

  const std::optional<std::vector<unsigned>>& moves() const { return moves_; }
  Cost at_least() const { return proof_.at_least(); }
  bool is_optimal() const { return moves_ && std::ssize(*moves_) <= at_least(); }

 private:
  void prove(const AxisTable& table, detail::Patience patience);
  void solve_in_two_phases(const AxisTable& table);
  unsigned best_table_size() const;

  Cube cube_;
  Meter& meter_;
  detail::IdaStar proof_;
  std::optional<std::vector<unsigned>> moves_;
};

}  // namespace ramify::cube
