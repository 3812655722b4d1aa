// Checks the statements that store a value, and states those on records and lists as plain assignments.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rules/check/location.hpp"

namespace ramify::rules {

using Block = std::vector<Statement>;

/// For one move. Each member appends to the block. The locals that it binds stay bound until the block ends.
class AssignmentChecker {
 public:
  explicit AssignmentChecker(ExpressionChecker& checker) : checker_(checker), scope_(checker.scope()) {}

  void let(const Node& line, Block& block);
  /// A read of a new local without a name that holds the value, or the value itself if it is constant.
  Expr keep(Expr value, Block& block);
  void assign(const Node& line, Block& block);
  void swap(const Node& line, Block& block);
  void call_method(const Node& call, Block& block);

  /// A `let` may learn its full type from a later assignment, as when it starts as []. Then the move is checked
  /// again. A `let` is known by how many came before it, since a procedure's has a type for each call.
  std::size_t lets_so_far() const { return next_let_; }
  void go_back_to(std::size_t let) { next_let_ = let; }
  bool take_widened() { return std::exchange(widened_, false); }

 private:
  struct Target {
    const Node* whole;
    const Node* root;                  ///< Without the fields.
    std::optional<Location> location;  ///< None for a local.
    std::vector<const Node*> fields;   ///< The outermost record's first.
  };

  Target target(const Node& node);
  /// So that it stays the same element whatever is stored.
  void pin(Target& target, Block& block);
  Expr load_root(const Target& target);
  Expr load_whole(const Target& target);
  Expr replaced(Expr record, std::span<const Node* const> fields, Expr value);
  void accept(const Target& target, Type held, const Expr& value);
  void store(const Target& target, Expr value, Place place, Block& block);
  void store_list(const Location& list, Expr value, Place place, Block& block);

  ExpressionChecker& checker_;
  Scope& scope_;
  std::vector<Type> let_types_;
  std::size_t next_let_ = 0;
  bool widened_ = false;
};

}  // namespace ramify::rules
