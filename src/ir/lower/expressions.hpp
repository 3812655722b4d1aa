// Lowers checked expressions. The members are in expressions.cpp (names, calls and choices), built_ins.cpp (whatever
// depends on its operands alone) and loops.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ir/lower/precomputed.hpp"
#include "ir/lower/state.hpp"

namespace ramify::ir {

using rules::Expr;

class Expressions {
 public:
  Expressions(const rules::Model& lowered, const Layout& layout, Binding binding);

  const rules::Model& model;
  Builder builder;
  Geometry geometry;
  Lists lists;
  State state;

  Lowered lower(const Expr& expr);
  Scalar number(const Expr& expr) { return lower(expr).number(); }
  /// Its address holds for as long as the function or the move that has it.
  Lowered& local(std::size_t slot);

  /// Runs `body` where all the tests hold.
  void where(std::span<const Expr> tests, const Carried& carried, const Builder::Body& body);
  /// Runs `body` for each item of the `each` that passes the tests.
  void for_each(const Expr& each, std::span<const Expr> tests, const Loop& loop, const Builder::Body& body);
  /// About the size of its code, in nodes of the syntax.
  std::size_t weight(const Expr& expr);
  /// That of a loop whose body has this weight.
  std::size_t weight(const Expr& each, std::size_t body);

 private:
  // expressions.cpp
  Lowered constant(const Expr& expr);
  Lowered call(const Expr& expr);
  Lowered shared(const Expr& expr, const Expr* identity, const std::vector<Lowered>& args,
                 const std::function<Lowered()>& make);
  Scalar logic(const Expr& expr);
  Lowered choose(const Expr& expr);

  // built_ins.cpp
  Lowered built_in(const Expr& expr);
  Lowered join(const List& a, const List& b, Type item);
  Set flood(const std::vector<Lowered>& args);
  Scalar locate(const Expr& expr, const Lowered& collection, const Lowered& wanted);
  Set marked(Scalar string);

  // loops.cpp
  Lowered reduce(const Expr& expr);
  Scalar sum(const Expr& expr);
  List collect(const Expr& expr);
  void clauses(const Expr& reduction, std::size_t first, const Loop& loop, const Builder::Body& body);
  std::size_t clauses_weight(const Expr& reduction, std::size_t first);
  Set masked(Set cells, const Expr& test);

  std::deque<Lowered> locals_;
  std::size_t frame_ = 0;
  std::map<const Expr*, Lowered> constants_;
  std::map<const Expr*, std::size_t> weights_;
  Precomputed precomputed_{*this};
  std::size_t lowered_ = 0;
};

bool reads_local(const Expr& expr, std::size_t slot);
/// Whether the test, such as `c + d in S`, can be made at once for all the cells that local `slot` runs over.
bool is_maskable(const Expr& test, std::size_t slot);
/// The parts of a conjunction, or else the test alone.
std::span<const Expr> conjuncts(const Expr& test);

}  // namespace ramify::ir
