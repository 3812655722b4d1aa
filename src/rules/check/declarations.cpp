// Checks a file's declarations, in order.
#include <fmt/core.h>

#include <algorithm>

#include "rules/check/check.hpp"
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

class DeclarationChecker {
 public:
  DeclarationChecker(Model& model, Settings settings)
      : model_(model), checker_(model), settings_(std::move(settings)) {}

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
    } else if (word == "board") {
      board(line.parts[0]);
    } else if (word == "def") {
      checker_.scope().declare(line.parts[0], {Role::function, 0, &line});
      checker_.check_function(*checker_.scope().global(line.parts[0].text));
    } else if (word == "state") {
      check_state(model_, checker_, line);
    } else if (word == "move") {
      model_.rules.push_back(check_rule(model_, checker_, line));
    } else if (word == "show") {
      show(line.parts[0]);
    } else if (word == "symmetry") {
      symmetry(line.parts[0]);
    } else if (word == "progress") {
      set_once(model_.hints.progress, line, {});
    } else if (word == "goal" || word == "estimate" || word == "dead") {
      about_puzzle(line);
    } else {
      about_game(line);
    }
  }

 private:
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

  void board(const Node& call) {
    if (model_.board.places() > 0) throw Fault("the board is already declared", call.place);
    const auto is = [&](std::string_view name, std::size_t count) {
      return call.kind == Node::Kind::call && call.parts[0].text == name && call.parts.size() == count + 1;
    };
    const auto argument = [&](std::size_t at, Type type, std::string_view what) {
      const Expr given = checker_.check(call.parts[at], type, what);
      model_.board_from_level = model_.board_from_level || given.from_level;
      return checker_.constant_value(given, what).number();
    };
    try {
      if (is("grid", 2)) {
        model_.board = Board::grid(argument(1, {}, "the width"), argument(2, {}, "the height"));
      } else if (is("picture", 1) || is("picture", 2)) {
        const auto text = [&](std::size_t at, std::string_view what) {
          const auto string = static_cast<std::size_t>(argument(at, {Kind::string}, what));
          return model_.strings[string];
        };
        const std::string space = is("picture", 2) ? text(2, "what a space stands for") : " ";
        if (width_of(space) != 1) throw Fault("a space stands for one character", call.parts[2].place);
        model_.board = Board::picture(text(1, "the picture"), space);
      } else {
        throw Fault("a board is grid(WIDTH, HEIGHT) or picture(TEXT)");
      }
    } catch (const Fault& fault) {
      throw Fault(fault.what(), fault.place.value_or(call.place));
    }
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
    checker_.scope().drop_to(0);
    model_.shows.push_back(std::move(show));
  }

  void symmetry(const Node& name) {
    const Global* global = checker_.scope().global(name.text);
    if (global != nullptr && global->role == Role::variable && model_.variables[global->index].is_array) {
      model_.hints.arrays.push_back({global->index, name.place});
      return;
    }
    if (name.text != "board" && name.text != "mirror") {
      std::vector<std::string> known{"board", "mirror"};
      for (const Variable& variable : model_.variables) {
        if (variable.is_array) known.push_back(variable.name);
      }
      throw Fault("a symmetry is 'board', 'mirror' or a state array" + did_you_mean(name.text, known), name.place);
    }
    if (model_.board.places() == 0) throw Fault("this symmetry needs a board above it", name.place);
    model_.hints.board =
        std::max(model_.hints.board, name.text == "board" ? BoardSymmetry::all : BoardSymmetry::mirror);
    model_.hints.board_place = name.place;
    const unsigned all = model_.board.width() == model_.board.height() ? 0xFF : 0x0F;
    model_.hints.turns |= name.text == "board" ? all : 0x03;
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
    if (line.text == "goal") {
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
  model.description = comment_above(model.source, heading.place);

  DeclarationChecker checker(model, resolve_settings(model, declarations, settings));
  for (std::size_t i = 1; i < declarations.size(); ++i) checker.check(declarations[i]);
  if (!model.is_game && !model.goal) throw Fault("this puzzle has no 'goal'", heading.place);
  lay_out(model);
}

}  // namespace ramify::rules
