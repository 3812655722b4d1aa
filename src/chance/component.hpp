// Solves positions that can all lead to one another, once all that they lead out to is solved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ramify/model/meter.hpp>
#include <span>

#include "chance/worth.hpp"

namespace ramify::chance {

struct Member {
  Arcs arcs;  ///< An arc's `inner` is a member's place, or else its `worth` is set.
  Side side;
  Worth worth = {};
  std::size_t chosen = 0;  ///< Where its best move starts among its arcs.
};

enum class Precision : std::uint8_t {
  usual,   ///< Enough for hundreds of loops in a row.
  utmost,  ///< In wider numbers, until only rounding is left.
};

class ComponentSolver {
 public:
  ComponentSolver() = default;
  ComponentSolver(const ComponentSolver&) = delete;
  ComponentSolver& operator=(const ComponentSolver&) = delete;
  virtual ~ComponentSolver() = default;

  /// Sets each worth, with the orders that follow `order`. It is quickest if members come after those they lead to.
  virtual void solve(std::span<Member> members, std::uint32_t order) = 0;
};

std::unique_ptr<ComponentSolver> component_solver(detail::Meter& meter, bool scored, Precision precision);

}  // namespace ramify::chance
