// The built-in functions that are written in the rules language itself. Each call is checked afresh, with its
// constant arguments in place, so later passes see only the core.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/model/expr.hpp"
#include "rules/syntax/node.hpp"

namespace ramify::rules {

class ExpressionChecker;

/// Names that start with `_` are for the checker and the library alone.
class Library {
 public:
  explicit Library(ExpressionChecker& checker) : checker_(checker) {}

  static std::vector<std::string> names();
  /// Whether the text being checked may use the name.
  bool offers(std::string_view name) const { return inside_ != SIZE_MAX || !name.starts_with('_'); }
  /// Whether there is such a function here, for so many arguments.
  bool has(std::string_view name, std::size_t arguments) const;
  /// How many it takes, if there is such a function.
  std::optional<std::size_t> parameters(std::string_view name) const;
  /// Throws `Fault` if it does not apply to the arguments' types.
  Expr call(std::string_view name, Place place, std::vector<Expr> args);
  /// A hidden constant, while a function of the library is being checked.
  std::optional<Expr> value(std::string_view name, Place place) const;

  /// Among cubes, how wide a layer is.
  void set_side(Int side) { side_ = side; }
  /// The model's function that counts a `fill`'s moves for one item.
  void set_options(std::size_t function) { options_ = function; }
  /// Both are constant.
  void add_wall(Expr side, Expr cells);
  /// Something has been checked that walls would change, so none may follow.
  void close_walls() { walls_closed_ = true; }

 private:
  bool is_visible(std::size_t number) const;
  std::optional<Expr> call_native(std::string_view name, Place place, std::vector<Expr>& args);
  Expr instantiate(std::size_t number, std::vector<Expr> args);

  ExpressionChecker& checker_;
  std::size_t inside_ = SIZE_MAX;  ///< The definition being checked, which sees only those above it.
  Place place_;                    ///< Of the file's call, to which every fault is put down.
  Int side_ = 0;
  std::size_t options_ = 0;
  std::optional<Expr> open_;  ///< With walls: for each of `orthogonal`, the cells that a step that way may enter.
  bool walls_closed_ = false;
};

}  // namespace ramify::rules
