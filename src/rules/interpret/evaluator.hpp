// The reference interpreter's expressions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// For one thread. Throws `Fault`, with its place.
class Evaluator {
 public:
  /// `pace` is called every so many steps with their total, and may throw to end a long evaluation.
  using Pace = std::function<void(std::uint64_t)>;

  explicit Evaluator(const Model& model, Pace pace = {}) : model_(model), pace_(std::move(pace)) {}

  /// The position must outlive the evaluations that read it.
  void look_at(const Position& position) { position_ = &position; }
  Value evaluate(const Expr& expr);
  /// The parts' values as text, joined.
  std::string text(const std::vector<Expr>& parts);
  Value& local(std::size_t slot);

  /// Binds the `each` to every item of its domain, for as long as `body` returns true. True if it always did.
  template <class Body>
  bool for_each(const Expr& each, const Body& body) {
    const Value domain = evaluate(each.args[0]);
    const std::vector<std::size_t> places = domain.is_cells() ? domain.cells().places() : std::vector<std::size_t>{};
    const Int size = domain.is_cells() ? static_cast<Int>(places.size()) : domain.size();
    for (Int at = 0; at < size; ++at) {
      local(each.slot) = domain.is_cells() ? model_.board.point(places[static_cast<std::size_t>(at)]) : domain[at];
      spend(1);
      if (!body()) return false;
    }
    return true;
  }

  /// The same for nested loops and conditions.
  bool run_clauses(std::span<const Expr> clauses, const std::function<bool()>& body);

  std::uint64_t steps() const { return steps_; }
  void spend(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ >= next_pace_) keep_pace();
  }

 private:
  void keep_pace();
  Value call(const Expr& expr);
  Value operate(const Expr& expr);
  Value reduce(const Expr& expr);

  const Model& model_;
  Pace pace_;
  const Position* position_ = nullptr;
  std::vector<Value> locals_;
  std::size_t frame_ = 0;
  std::size_t frame_end_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t next_pace_ = 4096;
};

}  // namespace ramify::rules
