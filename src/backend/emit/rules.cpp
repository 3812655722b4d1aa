// The whole struct, with its state, goal, endings and hints.
#include <fmt/core.h>

#include <algorithm>

#include "backend/emit/emit.hpp"

namespace ramify::rules {
namespace {

std::string emit_board(const Board& board, ExpressionWriter& writer) {
  return fmt::format(
      "using Set = Bits<{}>;\n"
      "struct Shape {{ static constexpr Int width = {}, height = {}; static constexpr Set cells = {}; }};\n"
      "using Grid = Geometry<Shape>;\n",
      std::max<std::size_t>(1, (board.places() + 63) / 64), std::max<Int>(1, board.width()),
      std::max<Int>(1, board.height()), writer.literal(board.cells(), {Kind::cells}));
}

/// The condition that `value` is outside the type of element `i`.
std::string outside_range(const Variable& variable, ExpressionWriter& writer) {
  if (variable.size() == 0) return "true";
  if (variable.has_one_range()) {
    return fmt::format("value < {} || value > {}", number_literal(variable.ranges[0].low),
                       number_literal(variable.ranges[0].high));
  }
  std::vector<Value> lows;
  std::vector<Value> highs;
  for (const Range range : variable.ranges) {
    lows.emplace_back(range.low);
    highs.emplace_back(range.high);
  }
  const std::string low = writer.literal(std::move(lows), Type{}.list());
  return fmt::format("value < known_item<Int>({}, i) || value > known_item<Int>({}, i)", low,
                     writer.literal(std::move(highs), Type{}.list()));
}

std::string emit_accessors(const Variable& variable, std::size_t n, ExpressionWriter& writer) {
  std::string get = "Elements{0}::get_set<Set>(w, i)";
  std::string set = "Elements{0}::put_set(w, i, value)";
  if (variable.type.is(Kind::cell)) {
    get = "Grid::point(Elements{0}::get(w, i))";
    set = "Elements{0}::put(w, i, Grid::place_of(at, value))";
  } else if (variable.holds_numbers()) {
    get = "Int(Elements{0}::get(w, i) + {1})";
    set = "if ({2}) at.fail(\"\"); Elements{0}::put(w, i, Word(value) - {1})";
  }
  const std::string code =
      "  using Elements{0} = Elements<{4}, {5}, {6}, {7}>;\n"
      "  RAMIFY_INLINE {3} get{0}(Int i) const {{ return " +
      get +
      "; }}\n"
      "  RAMIFY_INLINE void set{0}(const auto& at, Int i, {3} value) {{ " +
      set + "; }}\n";
  return fmt::format(fmt::runtime(code), n, word_literal(static_cast<std::uint64_t>(variable.low)),
                     variable.holds_numbers() ? outside_range(variable, writer) : "",
                     ExpressionWriter::type_name(variable.type), variable.offset, variable.bits, variable.per_word,
                     variable.size());
}

std::string emit_endings(const Model& model, ExpressionWriter& writer) {
  std::string code = fmt::format("  static constexpr bool scored = {};\n", model.is_scored);
  code += fmt::format("  static ramify::Outcome stuck(const State&) {{ return {{true, {}}}; }}\n", model.stuck_score);
  code += "  RAMIFY_INLINE static ramify::Outcome outcome(const State& s) { Scope scope;\n";
  for (const Ending& ending : model.endings) {
    const std::string condition = writer.write(ending.condition);
    code += fmt::format(
        "    if ({}) {{ const Int score = {}, negated = subtract(s, 0, score); return {{true, {} ? negated : score}}; "
        "}}\n",
        condition, writer.write(ending.score), ending.is_margin ? "s.mover()" : "false");
  }
  return code + "    return ramify::ongoing;\n  }\n";
}

std::string emit_hints(const Hints& hints, ExpressionWriter& writer) {
  std::string code;
  for (const auto& [name, expr] :
       {std::pair("Int progress", &hints.progress), std::pair("Int estimate", &hints.estimate),
        std::pair("bool is_dead", &hints.dead)}) {
    if (*expr)
      code += fmt::format("  RAMIFY_INLINE static {}(const State& s) {{ Scope scope; return {}; }}\n", name,
                          writer.write(**expr));
  }
  if (hints.bounds) {
    code += fmt::format(
        "  RAMIFY_INLINE static ramify::Bounds bounds(const State& s) {{ Scope scope; const List scores = {};\n"
        "    if (scores.size == 0) s.fail(\"\");\n"
        "    return {{known_item<Int>(scores, 0), known_item<Int>(scores, scores.size - 1)}};\n  }}\n",
        writer.write(*hints.bounds));
  }
  return code;
}

}  // namespace

std::string emit_state(const Model& model, ExpressionWriter& writer) {
  std::string code = fmt::format(
      "struct State;\n[[noreturn, gnu::cold, gnu::noinline]] void trap(State state);\n"
      "struct State {{\n  Word w[{}];\n"
      "  [[noreturn]] RAMIFY_INLINE void fail(const char*) const {{ trap(*this); }}\n"
      "  RAMIFY_INLINE Int mover() const {{ return Int(get_bits(w, {}, 1)); }}\n",
      model.words, model.mover_offset);
  for (std::size_t n = 0; n < model.variables.size(); ++n) code += emit_accessors(model.variables[n], n, writer);
  return code + fmt::format("}};\nvoid trap(State state) {{ ramify_fault(state.w, {}); __builtin_unreachable(); }}\n",
                            model.words);
}

std::string emit_rules(const Model& model, const Operators* operators, const Symmetry& symmetry, bool hints) {
  ExpressionWriter writer(model);
  const std::string board = emit_board(model.board, writer);
  const std::string state = emit_state(model, writer);
  const Code moves = emit_moves(model, writer);
  const Code folding = emit_folding(model, operators, symmetry, writer);
  std::string members =
      model.is_game ? emit_endings(model, writer)
                    : fmt::format("  RAMIFY_INLINE static bool is_goal(const State& s) {{ Scope scope; return {}; }}\n",
                                  writer.write(*model.goal));
  if (hints) members += emit_hints(model.hints, writer);
  return fmt::format(
      "#include <ramify/kernel/move.hpp>\n#include \"rules/runtime/images.hpp\"\n#include \"rules/runtime/sets.hpp\"\n"
      "extern \"C\" {{ [[gnu::visibility(\"default\")]] void (*ramify_fault)(const __UINT64_TYPE__*, __SIZE_TYPE__); "
      "}}\n"
      "namespace ramify::rules::runtime {{\nnamespace {{\n"
      "using Scope = {};\n{}{}{}{}{}struct Rules {{\n  using State = runtime::State;\n{}{}{}}};\n"
      "}}\n}}\nusing ramify::rules::runtime::Rules;\n",
      writer.makes_lists() ? "ScratchScope" : "NoScope", board, writer.definitions(), state, moves.definitions,
      folding.definitions, moves.members, folding.members, members);
}

}  // namespace ramify::rules
