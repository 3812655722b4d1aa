#include "games/derived_hints.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <random>

#include "games/expressions.hpp"
#include "games/formulas.hpp"
#include "games/sites.hpp"
#include "rules/analyse/symmetry.hpp"

namespace ramify::games {
namespace {

using rules::Op;

using Numbering = std::vector<std::size_t>;

/// The operators in a form that does not depend on the order of their parts, with their vars renumbered, and with
/// `swap` their players exchanged.
std::set<std::set<std::string>> renumbered(const rules::Operators& operators, const Numbering& vars, int swap) {
  const std::size_t mover = vars.size() - 1;
  std::set<std::set<std::string>> all;
  for (const rules::Operator& move : operators.moves) {
    std::set<std::string> parts{std::to_string(player_of(move) ^ swap) + (move.again ? " again" : "")};
    for (const auto& [var, allowed] : move.conditions) {
      if (var != mover) parts.insert(std::to_string(vars[var]) + '?' + allowed.to_string());
    }
    for (const auto& [var, source, codes] : move.effects) {
      if (var == mover) continue;
      parts.insert(std::to_string(vars[var]) + '=' + (source ? std::to_string(vars[*source]) : "") + ':' +
                   std::string(codes.begin(), codes.end()));
    }
    all.insert(std::move(parts));
  }
  return all;
}

/// Where a map of a key's bits takes each var. None if that is not to a var of the same type.
std::optional<Numbering> moved_vars(const rules::Operators& operators,
                                    const std::function<std::size_t(std::size_t)>& target) {
  Numbering vars;
  for (const rules::GroundVariable& var : operators.vars) {
    if (var.bits == 0) return std::nullopt;
    const auto image = std::ranges::find(operators.vars, target(var.offset), &rules::GroundVariable::offset);
    if (image == operators.vars.end() || image->codes != var.codes) return std::nullopt;
    vars.push_back(static_cast<std::size_t>(image - operators.vars.begin()));
  }
  return vars;
}

/// Tells which maps of the vars keep the operators and the endings. Throws `TooHard`.
class Invariance {
 public:
  Invariance(const rules::Model& model, const rules::Operators& operators, rules::Allowance allowance)
      : model_(model),
        operators_(operators),
        formulas_(model, allowance),
        any_(formulas_.any_position()),
        same_(moved_vars(operators, std::identity()).value_or(Numbering{})) {
    insist(!same_.empty());
    moves_ = renumbered(operators, same_, 0);
  }

  /// Not for the identity.
  bool holds(const std::optional<Numbering>& vars, int swap) {
    return vars && (swap == 1 || vars != same_) && renumbered(operators_, *vars, swap) == moves_ &&
           endings(*vars, swap) == endings(same_, 0);
  }

 private:
  std::vector<Sum> endings(const Numbering& vars, int swap) {
    formulas_.fields = any_;
    for (std::size_t var = 0; var + 1 < vars.size(); ++var) {
      const rules::GroundVariable& to = operators_.vars[vars[var]];
      const rules::GroundVariable& from = operators_.vars[var];
      const rules::Variable& variable = model_.variables[from.variable];
      Formula& field = formulas_.fields[variable.first + to.element];
      const Formula& source = any_[variable.first + from.element];
      if (variable.holds_numbers()) field = source;
      if (!variable.holds_numbers())
        std::get<CellLiterals>(field)[to.place] = std::get<CellLiterals>(source)[from.place];
    }
    std::vector<Sum> read;
    for (const int mover : {0, 1}) {
      formulas_.mover = mover ^ swap;
      for (const rules::Ending& ending : model_.endings)
        read.insert(read.end(), {formulas_.number(ending.condition), formulas_.number(ending.score)});
    }
    return read;
  }

  const rules::Model& model_;
  const rules::Operators& operators_;
  Formulas formulas_;
  std::vector<Formula> any_;
  Numbering same_;
  std::set<std::set<std::string>> moves_;
};

}  // namespace

std::optional<int> varying_replies(const rules::Program& program, const detail::Key& start) try {
  std::minstd_rand random(1);
  int differ = 0;
  int agree = 0;
  std::size_t replies = 0;
  for (int play = 0, plies = 0; play < 16 && plies < 48; ++play) {
    std::set<detail::Key> met;
    for (std::vector<rules::LegalMove> moves = program.moves(start); !moves.empty(); ++plies) {
      const detail::Key next = moves[random() % moves.size()].next;
      if (!met.insert(next).second || met.size() > 200) return std::nullopt;
      const std::size_t others = program.moves(moves[random() % moves.size()].next).size();
      moves = program.moves(next);
      if (others == 0 || moves.empty()) continue;
      ++(others == moves.size() ? agree : differ);
      replies += moves.size();
    }
  }
  return 4 * differ > agree ? std::optional(static_cast<int>(replies) / (differ + agree)) : std::nullopt;
} catch (const rules::PositionError&) {
  return std::nullopt;  // The search reports it, if it comes that way.
}

unsigned proved_turns(const rules::Model& model, const rules::Operators& operators, rules::Allowance allowance) try {
  insist(model.board.places() > 0);
  Invariance invariance(model, operators, allowance);
  rules::Model turned = model;
  turned.hints = {};
  turned.hints.board = rules::BoardSymmetry::named;
  unsigned turns = 1;
  for (unsigned turn = 1; turn < (model.board.width() == model.board.height() ? 8U : 4U); ++turn) {
    turned.hints.turns = 1 | (1U << turn);
    const rules::Symmetry symmetry = rules::Symmetry::hinted(turned);
    const rules::runtime::Group group = symmetry.group();
    const auto target = [&](std::size_t bit) {
      return group.bit_targets[(64 * group.words * (group.images - 1)) + bit];
    };
    if (invariance.holds(moved_vars(operators, target), 0)) turns |= 1U << turn;
  }
  return turns;
} catch (const rules::Fault&) {
  return 1;
}

bool are_sides_alike(const rules::Model& model, const detail::Sides& sides, const rules::Operators& operators,
                     rules::Allowance allowance) try {
  const auto target = [&](std::size_t bit) { return sides.image_of(bit); };
  return !model.is_scored && Invariance(model, operators, allowance).holds(moved_vars(operators, target), 1);
} catch (const rules::Fault&) {
  return false;
} catch (const rules::TooHard&) {
  return false;
}

void add_move_count(rules::Model& model) {
  rules::Expr total = constant_expr(Int{0});
  for (const rules::Rule& rule : model.rules) {
    if (rule.parameters.empty()) continue;  // It is mostly a pass.
    std::vector<rules::Expr> parts{constant_expr(Int{1})};
    parts.insert(parts.end(), rule.parameters.begin(), rule.parameters.end());
    const rules::Expr& last = rule.parameters.back().args[0];
    if (rule.guard.is_constant() && last.type.is(rules::Kind::cells)) {
      parts[0] = expr_of(Op::size, {last});
      parts.pop_back();
    } else {
      parts.push_back(rule.guard);
    }
    rules::Expr count = parts.size() == 1 ? parts[0] : expr_of(Op::reduce, parts);
    count.reduction = rules::Reduction::sum;
    count.lowest_local = SIZE_MAX;
    total = plus_expr(std::move(total), 1, std::move(count));
  }
  model.hints.estimate = std::move(total);
}

void add_move_kinds(rules::Model& model) {
  constexpr Int kinds = 4096;
  Int number = 0;
  for (rules::Rule& rule : model.rules) {
    rules::Expr kind = plus_expr(constant_expr(2 * number++), 1, expr_of(Op::mover, {}));
    Int factor = 37;
    const auto mix = [&](rules::Expr part) {
      kind = plus_expr(std::move(kind), factor, expr_of(Op::bit_and, {std::move(part), constant_expr(kinds - 1)}));
      factor = factor * 1237 % kinds;
    };
    for (const rules::Expr& each : rule.parameters) {
      const rules::Expr argument = with_type(each.type, expr_of(Op::local, {}, each.slot));
      if (each.type.is(rules::Kind::cell) || each.type.is(rules::Kind::direction)) {
        mix(expr_of(Op::x_of, {argument}));
        mix(expr_of(Op::y_of, {argument}));
      } else if (each.type.is(rules::Kind::cells)) {
        mix(expr_of(Op::size, {argument}));
      } else if (!each.type.is_list()) {
        mix(argument);
      }
    }
    rule.body.insert(rule.body.begin(), {rules::Statement::Verb::cost, rule.place, {std::move(kind)}, {}});
  }
}

void add_bounds(rules::Model& model, Int most) {
  model.hints.bounds = with_type(rules::Type{}.list(), expr_of(Op::range, {constant_expr(-most), constant_expr(most)}));
}

void add_bounds(rules::Model& model, const RunningScore& score) {
  rules::Expr lead = constant_expr(Int{0});
  for (const auto& [variable, element, weight] : score.parts)
    lead = plus_expr(std::move(lead), weight, element_expr(model, variable, element));
  lead = expr_of(Op::multiply, {std::move(lead), plus_expr(constant_expr(Int{1}), -2, expr_of(Op::mover, {}))});
  model.hints.bounds =
      with_type(rules::Type{}.list(),
                expr_of(Op::range, {plus_expr(lead, -1, *score.reserve), plus_expr(lead, 1, *score.reserve)}));
}

}  // namespace ramify::games
