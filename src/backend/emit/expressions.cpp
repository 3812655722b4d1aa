#include "backend/emit/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "backend/emit/tabulate.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::size_t most_unrolled = 64;
// In nodes. The compiler's time grows faster than the code.
constexpr std::size_t largest_inlined = 300;
constexpr std::size_t largest_unrolled = 2000;
constexpr std::size_t list_builder_size = 100;
constexpr std::size_t ray_size = 20;

constexpr std::array<std::pair<Op, std::string_view>, 29> formulas{{
    {Op::negation, "(!{0})"},
    {Op::less, "({0} < {1})"},
    {Op::add, "add(s, {0}, {1})"},
    {Op::subtract, "subtract(s, {0}, {1})"},
    {Op::multiply, "multiply(s, {0}, {1})"},
    {Op::divide, "divide(s, {0}, {1})"},
    {Op::modulo, "modulo(s, {0}, {1})"},
    {Op::absolute, "absolute(s, {0})"},
    {Op::least, "least({0}, {1})"},
    {Op::greatest, "greatest({0}, {1})"},
    {Op::square_root, "square_root(s, {0})"},
    {Op::range, "range(s, {0}, {1})"},
    {Op::length, "Int({0}.size)"},
    {Op::x_of, "Int({0}.x)"},
    {Op::y_of, "Int({0}.y)"},
    {Op::step, "step(s, {0}, {1})"},
    {Op::scale, "scale(s, {0}, {1})"},
    {Op::unite, "({0} | {1})"},
    {Op::intersect, "({0} & {1})"},
    {Op::toggle, "({0} ^ {1})"},
    {Op::remove, "({0} - {1})"},
    {Op::shift, "Grid::shift({0}, {1})"},
    {Op::has, "Grid::has({0}, {1})"},
    {Op::size, "{0}.size()"},
    {Op::row, "Grid::row({0})"},
    {Op::column, "Grid::column({0})"},
    {Op::flood, "Grid::flood({0}, {1}, {2})"},
    {Op::has_line, "Grid::has_line({0}, {1})"},
    {Op::ray, "Grid::ray({0}, {1}, {2})"},
}};

/// The template arguments of `same` and `position_in`.
std::string shape_of(Type type) { return fmt::format("{}, {}", ExpressionWriter::type_name({type.kind}), type.depth); }

/// An empty list has no type of its own, and takes the other operand's.
Type fuller(Type a, Type b) { return a.kind == Kind::unknown && a.depth <= b.depth ? b : a; }

}  // namespace

bool reads_local(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::local) return expr.slot == slot;
  return expr.lowest_local <= slot &&
         std::ranges::any_of(expr.args, [&](const Expr& arg) { return reads_local(arg, slot); });
}

std::string number_literal(Int number) {
  return number == INT64_MIN ? "(-__INT64_MAX__ - 1)" : fmt::format("Int({})", number);
}

std::string word_literal(std::uint64_t word) { return fmt::format("Word({:#x}ULL)", word); }

std::string ExpressionWriter::type_name(Type type) {
  if (type.is_list()) return "List";
  if (type.is(Kind::cells)) return "Set";
  return type.is(Kind::cell) || type.is(Kind::direction) ? "Point" : "Int";
}

std::string ExpressionWriter::literal(const Value& value, Type type) {
  const Board& board = model_.board;
  if (value.is_list()) return list_literal(value, type);
  if (value.is_number()) return number_literal(value.number());
  if (value.is_point()) {
    const Int width = std::max<Int>(1, board.width());
    const Int origin = type.is(Kind::cell) ? (board.height() - 1) * width : 0;
    return fmt::format("Point{{{}, {}, {}}}", value.point().x, value.point().y,
                       origin + value.point().x - (value.point().y * width));
  }
  std::vector<std::string> words;
  words.reserve(value.cells().words());
  for (std::size_t at = 0; at < value.cells().words(); ++at) words.push_back(word_literal(value.cells().word(at)));
  return fmt::format("Set{{{{{}}}}}", join(words, ", "));
}

std::string ExpressionWriter::list_literal(const Value& list, Type type) {
  if (list.size() == 0) return "List{}";
  if (list.is_range()) return fmt::format("List{{nullptr, {}, {}}}", list.size(), number_literal(list.range().low));
  std::string items;
  for (Int at = 0; at < list.size(); ++at) items += literal(list[at], type.item()) + ", ";
  const auto [found, fresh] = lists_.emplace(items, lists_.size());
  if (fresh)
    definitions_ += fmt::format("constexpr {} list{}[] = {{{}}};\n", type_name(type.item()), found->second, items);
  return fmt::format("List{{list{}, {}, 0}}", found->second, list.size());
}

std::string ExpressionWriter::write(const Expr& expr) {
  const auto table = tabulate_by_cell(model_, expr, table_steps_left_);
  if (!table) return spell_out(expr);
  const std::string values = list_literal(table->values, expr.type.list());
  return fmt::format("(Grid::has(l{0}, Shape::cells) ? known_item<{1}>({2}, l{0}.place) : {3})", table->slot,
                     type_name(expr.type), values, spell_out(expr));
}

std::string ExpressionWriter::spell_out(const Expr& expr) {
  size_ += expr.op == Op::ray ? ray_size : 1;
  if (expr.op == Op::reduce) return reduce(expr);
  if (expr.op == Op::item && expr.args[0].op == Op::list && !expr.args[0].args.empty()) return choice(expr);
  std::vector<std::string> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(write(arg));
  switch (expr.op) {
    case Op::constant:
      return literal(expr.value, expr.type);
    case Op::local:
      return fmt::format("l{}", expr.slot);
    case Op::read:
      return fmt::format("s.get{}({})", expr.slot, args[0]);
    case Op::mover:
      return "s.mover()";
    case Op::call:
      return call(expr, args);
    case Op::both:
    case Op::either:
      return '(' + join(args, expr.op == Op::both ? " && " : " || ") + ')';
    case Op::choose:
      return fmt::format("({} ? {} : {})", args[0], args[1], args[2]);
    case Op::let: {
      std::string code = "({ ";
      for (std::size_t i = 0; i < args.size(); ++i)
        code += fmt::format("const auto t{0} = {1}; auto l{0} = t{0};\n", expr.slot + i, args[i]);
      return code + fmt::format("l{}; }})", expr.slot + args.size() - 1);
    }
    default:
      return operation(expr, args);
  }
}

/// `[a, b][i]` needs no scratch memory.
std::string ExpressionWriter::choice(const Expr& expr) {
  std::string items;
  for (const Expr& item : expr.args[0].args) items += write(item) + ", ";
  return fmt::format("({{ const {0} choices[] = {{{1}}}; item<{0}>(s, List{{choices, {2}, 0}}, {3}); }})",
                     type_name(expr.type), items, expr.args[0].args.size(), write(expr.args[1]));
}

std::string ExpressionWriter::call(const Expr& expr, const std::vector<std::string>& args) {
  if (function_sizes_[expr.slot] == 0) {
    const Function& function = model_.functions[expr.slot];
    const std::size_t outer_size = std::exchange(size_, 0);
    const std::string outer_rounds = std::exchange(rounds_, "1");
    const std::string body = write(function.body);
    rounds_ = outer_rounds;
    function_sizes_[expr.slot] = std::exchange(size_, outer_size);
    std::string parameters;
    for (std::size_t i = 0; i < function.parameters.size(); ++i)
      parameters += fmt::format(", {} l{}", type_name(function.parameters[i]), i);
    definitions_ += fmt::format("{} {} function{}(const auto& s{}) {{ return {}; }}\n",
                                function_sizes_[expr.slot] <= largest_inlined ? "RAMIFY_INLINE" : "[[gnu::noinline]]",
                                type_name(function.body.type), expr.slot, parameters, body);
  }
  if (function_sizes_[expr.slot] <= largest_inlined) size_ += function_sizes_[expr.slot];
  return fmt::format("function{}(s{}{})", expr.slot, args.empty() ? "" : ", ", join(args, ", "));
}

std::string ExpressionWriter::operation(const Expr& expr, const std::vector<std::string>& args) {
  const auto* formula = std::ranges::find(formulas, expr.op, &std::pair<Op, std::string_view>::first);
  if (formula != formulas.end()) {
    return fmt::format(fmt::runtime(formula->second), args[0], args[std::min<std::size_t>(1, args.size() - 1)],
                       args.back());
  }
  switch (expr.op) {
    case Op::point:
      return fmt::format("Grid::{}(s, {}, {})", expr.type.is(Kind::cell) ? "cell" : "direction", args[0], args[1]);
    case Op::first:
      return fmt::format("Grid::first(s, {})", args[0]);
    case Op::set: {
      std::string code = "(Set{}";
      for (const std::string& cell : args) code += fmt::format(" | Grid::single(s, {})", cell);
      return code + ')';
    }
    case Op::marked: {
      std::vector<Value> sets;
      sets.reserve(model_.strings.size());
      for (const std::string& symbols : model_.strings) sets.emplace_back(model_.board.marked(symbols));
      return fmt::format("known_item<Set>({}, {})", literal(std::move(sets), {Kind::cells, 1}), args[0]);
    }
    default:
      return list_operation(expr, args);
  }
}

std::string ExpressionWriter::list_operation(const Expr& expr, const std::vector<std::string>& args) {
  const auto position = [&](std::size_t list, std::size_t wanted) {
    const Type item = fuller(expr.args[wanted].type, expr.args[list].type.item());
    return fmt::format("position_in<{}, {}>({}, {})", shape_of(item), type_name(item), args[list], args[wanted]);
  };
  switch (expr.op) {
    case Op::equal:
      if (!expr.args[0].type.is_list()) return fmt::format("({} == {})", args[0], args[1]);
      return fmt::format("same<{}>({}, {})", shape_of(fuller(expr.args[0].type, expr.args[1].type)), args[0], args[1]);
    case Op::item:
      return fmt::format("item<{}>(s, {}, {})", type_name(expr.type), args[0], args[1]);
    case Op::member:
      return fmt::format("({} >= 0)", position(1, 0));
    case Op::locate:
      if (expr.args[0].type.is(Kind::cells)) return fmt::format("Grid::locate(s, {}, {})", args[0], args[1]);
      return fmt::format("found(s, {})", position(0, 1));
    default: {
      makes_lists_ = true;
      std::string code = fmt::format("({{ ListBuilder<{}> built;", type_name(expr.type.item()));
      for (const std::string& arg : args)
        code += fmt::format(" built.{}(s, {});", expr.op == Op::join ? "add_all" : "add", arg);
      return code + " built.list(); })";
    }
  }
}

bool is_maskable(const Expr& test, std::size_t slot) {
  const Expr& has = test.op == Op::negation ? test.args[0] : test;
  if (has.op != Op::has || reads_local(has.args[1], slot)) return false;
  const bool steps = has.args[0].op == Op::step && !reads_local(has.args[0].args[1], slot);
  const Expr& cell = steps ? has.args[0].args[0] : has.args[0];
  return cell.op == Op::local && cell.slot == slot;
}

std::string ExpressionWriter::mask_for(const Expr& test) {
  const bool negated = test.op == Op::negation;
  const Expr& has = negated ? test.args[0] : test;
  std::string cells = write(has.args[1]);
  if (has.args[0].op == Op::step)
    cells = fmt::format("Grid::shift({}, scale(s, -1, {}))", cells, write(has.args[0].args[1]));
  return (negated ? "- " : "& ") + cells;
}

std::string ExpressionWriter::loop(const Expr& each, std::span<const Expr> tests,
                                   const std::function<std::string()>& body) {
  const Expr& domain = each.args[0];
  const std::size_t n = each.slot;
  const std::size_t outer_unrolled = unrolled_;
  const std::string outer_rounds = rounds_;
  std::size_t copies = 1;
  std::string before;
  std::string code;
  if (domain.type.is_list()) {
    before = fmt::format("{{ const List over{0} = {1}; const Int rounds{0} = rounds_of(s, over{0}, {2});\n", n,
                         write(domain), rounds_);
    rounds_ = fmt::format("rounds{}", n);
    const auto size = static_cast<std::size_t>(domain.is_constant() ? domain.value.size() : 0);
    if (size > 1 && size <= 16 && unrolled_ * size <= most_unrolled) copies = size;
    unrolled_ *= copies;
    code += fmt::format(
        "for (Int i{0} = 0; i{0} < over{0}.size; ++i{0}) {{ const {1} l{0} = known_item<{1}>(over{0}, i{0});\n", n,
        type_name(each.type));
  } else {
    code = fmt::format("{{ const Set over{0} = {1}; Set rest{0} = over{0};\n", n, write(domain));
    // A mask is worked out only where the test would have been, so it can fault only where the test could.
    for (; !tests.empty() && is_maskable(tests.front(), n); tests = tests.subspan(1)) {
      code += fmt::format("if (rest{0}.any()) rest{0} = rest{0} {1};\n", n, mask_for(tests.front()));
    }
    code += fmt::format("while (rest{0}.any()) {{ const Point l{0} = Grid::point(rest{0}.take_first());\n", n);
  }
  const std::size_t outer_size = size_;
  for (const Expr& test : tests) code += fmt::format("if (Scope scope; !{}) continue;\n", write(test));
  code += body() + "}}\n";
  if (const std::size_t unrolled = copies * (size_ - outer_size); copies > 1 && unrolled <= largest_unrolled) {
    before += fmt::format("#pragma GCC unroll {}\n", copies);
    size_ = outer_size + unrolled;
  }
  unrolled_ = outer_unrolled;
  rounds_ = outer_rounds;
  return before + code;
}

std::string ExpressionWriter::clauses(const Expr& expr, std::size_t clause, const std::function<std::string()>& body) {
  if (clause == expr.args.size()) return body();
  std::size_t next = clause + 1;
  while (next < expr.args.size() && expr.args[next].op != Op::each) ++next;
  const auto tests = std::span(expr.args).subspan(clause + 1, next - clause - 1);
  return loop(expr.args[clause], tests, [&] { return clauses(expr, next, body); });
}

std::string ExpressionWriter::reduce(const Expr& expr) {
  struct Pattern {
    std::string_view start;
    std::string_view take;
    std::string_view end;
  };
  // By `Reduction`. {0} is a number of its own, {1} the item, and {2} the item's type.
  constexpr std::array<Pattern, 8> forms{{
      {"bool total{0} = true;", "if (Scope scope; {1}) goto done{0};", "total{0} = false; done{0}: total{0};"},
      {"bool total{0} = false;", "if (Scope scope; !{1}) goto done{0};", "total{0} = true; done{0}: total{0};"},
      {"Int total{0} = 0;", "Scope scope; total{0} = add(s, total{0}, {1});", "total{0};"},
      {"Int total{0} = __INT64_MAX__, some{0} = -1;", "Scope scope; total{0} = least(total{0}, {1}); some{0} = 0;",
       "found(s, some{0}); total{0};"},
      {"Int total{0} = -__INT64_MAX__ - 1, some{0} = -1;",
       "Scope scope; total{0} = greatest(total{0}, {1}); some{0} = 0;", "found(s, some{0}); total{0};"},
      {"Set total{0}{{}};", "Scope scope; total{0} = total{0} | {1};", "total{0};"},
      {"ListBuilder<{2}> total{0};", "total{0}.add(s, {1});", "total{0}.list();"},
      {"Int total{0} = 0;", "total{0} = {1}; goto done{0};", R"(s.fail(""); done{0}: total{0};)"},
  }};
  const Pattern& form = forms.at(static_cast<std::size_t>(expr.reduction));
  const std::size_t label = labels_++;
  if (expr.reduction == Reduction::list) {
    makes_lists_ = true;
    size_ += list_builder_size;
  }
  const auto filled = [&](std::string_view pattern, const std::string& item) {
    return fmt::format(fmt::runtime(pattern), label, item, type_name(expr.args[0].type)) + '\n';
  };
  const std::string loops = clauses(expr, 1, [&] { return filled(form.take, write(expr.args[0])); });
  return "({ " + filled(form.start, "") + loops + filled(form.end, "") + "})";
}

}  // namespace ramify::rules
