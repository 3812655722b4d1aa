#include "table/same_rules.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

namespace ramify::table {
namespace {

using rules::Expr;
using rules::Statement;

/// The checker has folded every constant into the expressions that read it, so those are all there is to compare.
struct Same {
  template <class Part>
  bool operator()(const std::vector<Part>& a, const std::vector<Part>& b) const {
    return std::ranges::equal(a, b, *this);
  }

  bool operator()(const Expr& a, const Expr& b) const {
    // A `marked` that was not folded reads the picture as play goes on.
    return a.op != rules::Op::marked &&
           std::tie(a.op, a.type, a.slot, a.reduction, a.value) ==
               std::tie(b.op, b.type, b.slot, b.reduction, b.value) &&
           (*this)(a.args, b.args);
  }

  bool operator()(const Statement& a, const Statement& b) const {
    if (a.verb != b.verb) return false;
    if (a.verb == Statement::Verb::say || a.verb == Statement::Verb::prefer) return true;
    return (*this)(a.args, b.args) && (*this)(a.bodies, b.bodies);
  }

  bool operator()(const rules::Rule& a, const rules::Rule& b) const {
    return (*this)(a.parameters, b.parameters) && (*this)(a.guard, b.guard) && (*this)(a.body, b.body);
  }

  bool operator()(const rules::Ending& a, const rules::Ending& b) const {
    return a.is_margin == b.is_margin && (*this)(a.condition, b.condition) && (*this)(a.score, b.score);
  }

  bool operator()(const rules::Function& a, const rules::Function& b) const { return (*this)(a.body, b.body); }
  bool operator()(const rules::Variable& a, const rules::Variable& b) const { return a.domain == b.domain; }
};

}  // namespace

bool has_same_rules(const rules::Model& a, const rules::Model& b) {
  const Same same;
  if (a.is_game != b.is_game || a.stuck_score != b.stuck_score || a.goal.has_value() != b.goal.has_value())
    return false;
  return a.board.width() == b.board.width() && a.board.height() == b.board.height() &&
         a.board.cells() == b.board.cells() && same(a.variables, b.variables) && same(a.functions, b.functions) &&
         same(a.rules, b.rules) && same(a.endings, b.endings) && (!a.goal || same(*a.goal, *b.goal));
}

}  // namespace ramify::table
