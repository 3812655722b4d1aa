// Checks a file's declarations, in order.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "rules/check/check.hpp"
#include "rules/check/codes.hpp"
#include "rules/interpret/evaluator.hpp"
#include "rules/interpret/marks.hpp"
#include "rules/model/packing.hpp"
#include "rules/syntax/syntax.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

using Role = Global::Role;
using Settings = std::map<std::string, std::string>;

std::string comment_above(const Source& source, Place declaration) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(std::string_view(source.text).substr(0, declaration.begin))) {
    const std::string_view comment = trim(line);
    if (!comment.empty())
      lines.emplace_back(trim(comment.substr(std::min(comment.size(), comment.find_first_not_of('#')))));
  }
  return join(lines, "\n");
}

/// The settings by their parameters' names, all of which exist.
Settings resolve_settings(const Model& model, const std::vector<Node>& declarations, Settings settings) {
  std::vector<std::string> names;
  for (const Node& declaration : declarations) {
    if (declaration.text == "param") names.push_back(declaration.parts[0].text);
  }
  if (auto first = settings.extract("")) {
    if (names.empty()) throw InputError(fmt::format("{} has no param, so it takes no position", model.name));
    first.key() = names[0];
    if (!settings.insert(std::move(first)).inserted) {
      throw InputError(fmt::format("{} is given twice: as the position, and with --set", names[0]));
    }
  }
  for (const auto& [name, value] : settings) {
    if (std::ranges::find(names, name) != names.end()) continue;
    std::string hint = did_you_mean(name, names);
    if (hint.empty() && !names.empty()) hint = "; it has " + join(names, ", ");
    throw InputError(fmt::format("{} has no parameter {}{}", model.name, quote(name), hint));
  }
  return settings;
}

bool is_on_board(const Model& model, Type type) {
  if (type.kind == Kind::cell || type.kind == Kind::cells || type.kind == Kind::direction) return true;
  return type.kind == Kind::enumeration &&
         std::ranges::any_of(model.enumerations[type.enumeration].fields,
                             [&](const Enumeration::Field& field) { return is_on_board(model, field.domain.type); });
}

/// Whether cells or directions are in its codes or its flattened indices, where the core sees only numbers.
bool hides_cells(const Model& model, const Declared& declared) {
  if (is_on_board(model, declared.type) && (declared.codes || declared.type.is(Kind::enumeration))) return true;
  return (declared.indices.size() > 1 || declared.capacity) &&
         std::ranges::any_of(declared.indices, [&](const Domain& index) { return is_on_board(model, index.type); });
}

/// Whether any name in the node is one that the lines declare.
bool mentions(const Node& node, const std::vector<const Node*>& lines) {
  if (node.kind == Node::Kind::name)
    return std::ranges::any_of(lines, [&](const Node* line) { return line->parts[0].text == node.text; });
  return std::ranges::any_of(node.parts, [&](const Node& part) { return mentions(part, lines); });
}

class DeclarationChecker {
 public:
  DeclarationChecker(Model& model, Settings settings)
      : model_(model), checker_(model), settings_(std::move(settings)) {}

  /// A definition above the board that needs it waits for it, as do those that mention one that waits.
  void check_all(std::span<const Node> lines) {
    std::vector<const Node*> waiting;
    for (const Node& line : lines) {
      if (model_.board.places() > 0) {
        check(line);
      } else if (line.text == "param" || line.text == "const" || line.text == "def") {
        if (waiting.size() == most_waiting) check(*waiting[0]);
        if (mentions(line, waiting) || !check_without_board(line)) waiting.push_back(&line);
      } else {
        check(mentions(line, waiting) ? *waiting[0] : line);
        if (model_.board.places() == 0) continue;
        for (const Node* definition : std::exchange(waiting, {})) check(*definition);
      }
    }
    if (!waiting.empty()) check(*waiting[0]);
  }

  /// What follows from the file as a whole.
  void finish(Place heading) {
    require_filled(checker_);
    if (!model_.is_game && !model_.goal) throw Fault("this puzzle has no 'goal'", heading);
    if (stops_at_goal_) stop_at_goal(checker_);
    count_points(checker_);
    for (const Variable& variable : model_.variables) {
      if (model_.hints.board == BoardSymmetry::none || !hides_cells(model_, variable.declared)) continue;
      throw Fault(fmt::format("the board's symmetries cannot turn {}: they turn cells, sets, and arrays with one index",
                              variable.name),
                  model_.hints.board_place);
    }
  }

 private:
  static constexpr std::size_t most_waiting = 100;
  static constexpr std::size_t most_key_parts = 64;

  bool check_without_board(const Node& line) {
    try {
      check(line);
      return true;
    } catch (const NeedsBoard&) {
      if (line.text == "def") throw;
      checker_.scope().drop_to(0);
      return false;
    }
  }

  void check(const Node& line) {
    const std::string& word = line.text;
    if (word == "puzzle" || word == "game") throw Fault("a file states one puzzle or game", line.place);
    if (word == "param" || word == "const") {
      constant(line);
    } else if (word == "notation") {
      if (model_.notation) throw Fault("the notation is already declared", line.place);
      model_.notation = {line.parts[0].text, line.parts[0].place};
    } else if (word == "enum") {
      enumeration(line);
    } else if (word == "record") {
      check_record(checker_, line);
    } else if (word == "board") {
      check_board(checker_, line.parts[0]);
    } else if (word == "require") {
      requirement(line);
    } else if (word == "wall") {
      check_wall(checker_, line);
    } else if (word == "def") {
      checker_.scope().declare(line.parts[0], {Role::function, 0, &line});
      checker_.check_function(*checker_.scope().global(line.parts[0].text));
    } else if (word == "state") {
      check_state(checker_, line);
    } else if (word == "move" || word == "fill") {
      check_rule(checker_, line);
      moves_.push_back(&line);
    } else if (word == "show") {
      show(line.parts[0]);
    } else if (word == "symmetry") {
      for (const Node& name : line.parts) check_symmetry(checker_, name);
    } else if (word == "progress") {
      set_once(model_.hints.progress, line, {});
    } else if (word == "goal" || word == "estimate" || word == "dead" || (word == "win" && !model_.is_game)) {
      about_puzzle(line);
    } else {
      about_game(line);
    }
  }

  void add_constant(const Node& name, Type type, Value value, bool is_parameter, bool from_level = false) {
    checker_.scope().declare(name, {Role::constant, model_.constants.size()});
    model_.constants.push_back({name.text, type, std::move(value), is_parameter, is_parameter || from_level});
  }

  void constant(const Node& line) {
    const Node& name = line.parts[0];
    const Expr value = checker_.check(line.parts[1]);
    const auto setting = settings_.find(name.text);
    if (line.text == "const" || setting == settings_.end()) {
      add_constant(name, value.type, checker_.constant_value(value, "a " + line.text), line.text == "param",
                   value.from_level);
      return;
    }
    Type type = value.type;
    if (type.kind == Kind::unknown && setting->second.find_first_not_of("[]() ") != std::string::npos)
      type.kind = Kind::integer;
    Value given;
    try {
      given = read_setting(model_, checker_, setting->second, type);
    } catch (const Fault& fault) {
      throw InputError(fmt::format("in the value for {}: {}", name.text, fault.what()));
    }
    add_constant(name, type, std::move(given), true);
  }

  void enumeration(const Node& line) {
    const std::size_t index = model_.enumerations.size();
    checker_.scope().declare(line.parts[0], {Role::enumeration, index});
    model_.enumerations.push_back({line.parts[0].text, {}, {}});
    for (std::size_t i = 1; i < line.parts.size(); ++i) {
      add_constant(line.parts[i], {Kind::enumeration, 0, index}, static_cast<Int>(i - 1), false);
      model_.enumerations.back().values.push_back(line.parts[i].text);
    }
  }

  /// It may read the start.
  void requirement(const Node& line) {
    const Expr condition = checker_.check(line.parts[0], boolean_type, "what follows 'require'");
    const std::vector<Expr> message = checker_.text(line.parts[1]);
    if (!checker_.evaluator().evaluate(condition).truth())
      throw Fault(checker_.evaluator().text(message), line.parts[0].place);
  }

  void show(const Node& loop) {
    const std::vector<Node>& parts = loop.parts[0].parts;
    Show show;
    show.clauses = checker_.clauses(loop);
    show.text = checker_.text(parts[0]);
    if (parts.size() > 1) {
      show.cells = checker_.check(parts[1]);
      if (!show.cells->type.is(Kind::cell)) checker_.require(*show.cells, {Kind::cells}, "what follows 'on'");
    }
    if (parts.size() > 2) {
      show.look = checker_.text(parts[2]);
      if (std::ranges::all_of(show.look, &Expr::is_constant))
        look_of(Evaluator(model_).text(show.look), parts[2].place);
    }
    checker_.scope().drop_to(0);
    model_.shows.push_back(std::move(show));
  }

  void set_once(std::optional<Expr>& expr, const Node& line, Type type) {
    if (expr) {
      throw Fault(
          fmt::format("{} is already declared, on line {}", quote(line.text), line_of(model_.source, expr->place)),
          line.place);
    }
    expr = checker_.check(line.parts[0], type, "what follows " + quote(line.text));
    expr->place = line.parts[0].place;
  }

  void about_puzzle(const Node& line) {
    if (model_.is_game)
      throw Fault(fmt::format("only a puzzle has {}, and this is a game", quote(line.text)), line.place);
    if (line.text == "goal" || line.text == "win") {
      stops_at_goal_ = line.text == "win";
      set_once(model_.goal, line, boolean_type);
    } else if (line.text == "estimate") {
      set_once(model_.hints.estimate, line, {});
    } else {
      Expr dead = checker_.check(line.parts[0], boolean_type, "a condition");
      const Place place = dead.place;
      std::optional<Expr>& all = model_.hints.dead;
      if (!all || all->op != Op::either) {
        all = all ? checker_.make(Op::either, boolean_type, place, operands(std::move(*all), std::move(dead)))
                  : std::move(dead);
      } else {
        all->args.push_back(std::move(dead));
        all = checker_.make(Op::either, boolean_type, place, std::move(all->args));
      }
    }
  }

  void about_game(const Node& line) {
    if (!model_.is_game)
      throw Fault(fmt::format("only a game has {}, and this is a puzzle", quote(line.text)), line.place);
    const Place whole{line.place.begin, line.parts[0].place.end};
    if (line.text == "bounds") {
      set_once(model_.hints.bounds, line, Type{}.list());
    } else if (line.text == "key") {
      key(line);
    } else if (line.text == "leaps") {
      leaps(line);
    } else if (line.text == "points") {
      points(line);
    } else if (line.text == "stuck") {
      if (std::exchange(model_.stuck_text, whole)) throw Fault("'stuck' is already declared", line.place);
      model_.stuck_score = verdict(line.parts[0], {"loses", "draws", "wins"});
    } else if (line.text == "score") {
      model_.is_scored = true;
      Expr margin = checker_.check(line.parts[1], {}, "a score");
      model_.endings.push_back(
          {checker_.check(line.parts[0], boolean_type, "a condition"), std::move(margin), true, whole});
    } else {
      model_.endings.push_back({checker_.check(line.parts[0], boolean_type, "a condition"),
                                ExpressionChecker::constant(verdict(line, {"lose", "draw", "win"}), {}, line.place),
                                false, whole});
    }
  }

  void key(const Node& line) {
    std::vector<Expr>& parts = model_.hints.key;
    if (!parts.empty())
      throw Fault(fmt::format("'key' is already declared, on line {}", line_of(model_.source, parts[0].place)),
                  line.place);
    if (line.parts.size() > most_key_parts)
      throw Fault(fmt::format("this is past the limit of {} parts in a key", most_key_parts),
                  line.parts[most_key_parts].place);
    for (const Node& node : line.parts) {
      Expr part = checker_.check(node);
      if (part.type.is_list() || part.type.is(Kind::unknown)) {
        throw Fault("a part of a key is one value or a set, and this is " + describe(model_, part.type), node.place);
      }
      if (part.type.is(Kind::cell) || part.type.is(Kind::direction)) {
        Expr across = checker_.times(checker_.build(Op::x_of, {}, part), Int{1} << 32, false);
        part = checker_.plus(std::move(across), checker_.build(Op::y_of, {}, part));
      }
      part.place = node.place;
      parts.push_back(std::move(part));
    }
  }

  /// The condition sees the parameters of each move of that name.
  void leaps(const Node& line) {
    const Node& name = line.parts[0];
    std::vector<std::string> names;
    for (const Node* move : moves_) {
      if (names.emplace_back(move->parts[0].text) != name.text) continue;
      for (const Node& binding : move->parts[1].parts) checker_.bind(binding);
      model_.hints.leaps.push_back({names.size() - 1, checker_.check(line.parts[1], boolean_type, "a condition")});
      model_.hints.leaps.back().condition.place = line.parts[1].place;
      checker_.scope().drop_to(0);
    }
    if (std::ranges::find(names, name.text) == names.end())
      throw Fault(fmt::format("no move above is called {}{}", quote(name.text), did_you_mean(name.text, names)),
                  name.place);
  }

  void points(const Node& line) {
    if (model_.points) throw Fault("'points' is declared once, above the moves that score", line.place);
    const Expr range = checker_.check(line.parts[0], integer_type.list(), "what follows 'points'");
    const Value lead = checker_.constant_value(range, "what follows 'points'");
    if (!lead.is_range() || lead.range().low > 0 || lead.range().high < 0)
      throw Fault("A's lead starts at 0, so this is a range such as -20..20", range.place);
    add_points(checker_, lead.range(), {line.place.begin, range.place.end});
    model_.variables.back().from_level = range.from_level;
  }

  /// -1, 0 or 1, by the word's place among the three.
  static Int verdict(const Node& word, const std::vector<std::string>& words) {
    const auto found = std::ranges::find(words, word.text);
    if (found == words.end())
      throw Fault("expected 'wins', 'loses' or 'draws'" + did_you_mean(word.text, words), word.place);
    return (found - words.begin()) - 1;
  }

  Model& model_;
  ExpressionChecker checker_;
  Settings settings_;
  std::vector<const Node*> moves_;  ///< By rule.
  bool stops_at_goal_ = false;
};

}  // namespace

void check_model(Model& model, const Settings& settings) {
  const std::shared_ptr<const Syntax> syntax = syntax_of(model.source);
  const std::vector<Node>& declarations = syntax->declarations;
  if (declarations.empty() || (declarations[0].text != "puzzle" && declarations[0].text != "game")) {
    throw Fault("a rules file starts with 'puzzle NAME' or 'game NAME'",
                declarations.empty() ? Place{} : declarations[0].place);
  }
  const Node& heading = declarations[0];
  model.is_game = heading.text == "game";
  model.name = heading.parts[0].text;
  model.geometry = geometry_of(declarations);
  model.description = comment_above(model.source, heading.place);

  DeclarationChecker checker(model, resolve_settings(model, declarations, settings));
  checker.check_all(std::span(declarations).subspan(1));
  checker.finish(heading.place);
  lay_out(model);
}

}  // namespace ramify::rules
