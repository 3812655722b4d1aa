#include "games/derived_hints.hpp"

#include <algorithm>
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

/// The operators in a form that does not depend on the order of their parts, with their vars renumbered.
std::set<std::set<std::string>> renumbered(const rules::Operators& operators, const Numbering& vars) {
  std::set<std::set<std::string>> all;
  for (const rules::Operator& move : operators.moves) {
    std::set<std::string> parts;
    for (const auto& [var, allowed] : move.conditions)
      parts.insert(std::to_string(vars[var]) + '?' + allowed.to_string());
    for (const auto& [var, source, codes] : move.effects) {
      parts.insert(std::to_string(vars[var]) + '=' + (source ? std::to_string(vars[*source]) : "") + ':' +
                   std::string(codes.begin(), codes.end()));
    }
    all.insert(std::move(parts));
  }
  return all;
}

/// Where the symmetry's last map takes each var. None if that is not to a var of the same type.
std::optional<Numbering> moved_vars(const rules::Operators& operators, const rules::Symmetry& symmetry) {
  const rules::runtime::Group group = symmetry.group();
  Numbering vars;
  for (const rules::GroundVariable& var : operators.vars) {
    const std::size_t offset = group.bit_targets[(64 * group.words * (group.images - 1)) + var.offset];
    const auto image = std::ranges::find(operators.vars, offset, &rules::GroundVariable::offset);
    if (var.bits == 0 || image == operators.vars.end() || image->codes != var.codes) return std::nullopt;
    vars.push_back(static_cast<std::size_t>(image - operators.vars.begin()));
  }
  return vars;
}

}  // namespace

bool replies_differ(const rules::Program& program, const detail::Key& start) try {
  std::minstd_rand random(1);
  int differ = 0;
  int agree = 0;
  for (int play = 0, plies = 0; play < 16 && plies < 48; ++play) {
    std::set<detail::Key> met;
    for (std::vector<rules::LegalMove> moves = program.moves(start); !moves.empty(); ++plies) {
      const detail::Key next = moves[random() % moves.size()].next;
      if (!met.insert(next).second || met.size() > 200) return false;
      const std::size_t others = program.moves(moves[random() % moves.size()].next).size();
      moves = program.moves(next);
      if (others > 0 && !moves.empty()) ++(others == moves.size() ? agree : differ);
    }
  }
  return 4 * differ > agree;
} catch (const rules::PositionError&) {
  return false;  // The search reports it, if it comes that way.
}

unsigned proved_turns(const rules::Model& model, const rules::Operators& operators, rules::Allowance allowance) try {
  Formulas formulas(model, allowance);
  const std::vector<Formula> any = formulas.any_position();
  const auto endings = [&](const Numbering& vars) {
    formulas.fields = any;
    for (std::size_t var = 0; var + 1 < vars.size(); ++var) {
      const rules::GroundVariable& to = operators.vars[vars[var]];
      const rules::GroundVariable& from = operators.vars[var];
      const rules::Variable& variable = model.variables[from.variable];
      Formula& field = formulas.fields[variable.first + to.element];
      const Formula& source = any[variable.first + from.element];
      if (variable.holds_numbers()) field = source;
      if (!variable.holds_numbers())
        std::get<CellLiterals>(field)[to.place] = std::get<CellLiterals>(source)[from.place];
    }
    std::vector<Sum> read;
    for (formulas.mover = 0; formulas.mover < 2; ++formulas.mover) {
      for (const rules::Ending& ending : model.endings)
        read.insert(read.end(), {formulas.number(ending.condition), formulas.number(ending.score)});
    }
    return read;
  };
  const Numbering same = moved_vars(operators, rules::Symmetry::none(model)).value_or(Numbering{});
  insist(!same.empty() && model.board.places() > 0);
  const auto moves = renumbered(operators, same);
  rules::Model turned = model;
  turned.hints = {};
  turned.hints.board = rules::BoardSymmetry::named;
  unsigned turns = 1;
  for (unsigned turn = 1; turn < (model.board.width() == model.board.height() ? 8U : 4U); ++turn) {
    turned.hints.turns = 1 | (1U << turn);
    const auto vars = moved_vars(operators, rules::Symmetry::hinted(turned));
    if (vars && vars != same && renumbered(operators, *vars) == moves && endings(*vars) == endings(same))
      turns |= 1U << turn;
  }
  return turns;
} catch (const rules::Fault&) {
  return 1;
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
