#include "rules/analyse/symmetry.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <set>

namespace ramify::rules {
namespace {

using Targets = std::vector<unsigned short>;

/// By three bits: 1 reverses x, 2 reverses y, and 4 then swaps them.
constexpr std::array<const char*, 8> turn_names{"the identity",
                                                "the left-right mirror",
                                                "the top-bottom mirror",
                                                "a half turn",
                                                "the mirror in the rising diagonal",
                                                "a quarter turn right",
                                                "a quarter turn left",
                                                "the mirror in the falling diagonal"};

Targets turned_places(const Board& board, std::size_t turn) {
  Targets targets;
  for (std::size_t place = 0; place < board.places(); ++place) {
    Point cell = board.point(place);
    if ((turn & 1) != 0) cell.x = board.width() - 1 - cell.x;
    if ((turn & 2) != 0) cell.y = board.height() - 1 - cell.y;
    if ((turn & 4) != 0) std::swap(cell.x, cell.y);
    targets.push_back(static_cast<unsigned short>(board.place(cell)));
  }
  return targets;
}

/// Whether a map of the board keeps every constant cell and set that the rules read.
class ConstantsKept {
 public:
  ConstantsKept(const Model& model, const Targets& targets)
      : model_(model), targets_(targets), visited_(model.functions.size()) {}

  bool holds() {
    visit(model_.board.cells(), {Kind::cells});
    for (const Rule& rule : model_.rules) {
      for (const Expr& parameter : rule.parameters) visit(parameter);
      visit(rule.guard);
      for_each_statement(rule.body, [&](const Statement& statement) {
        if (statement.verb == Statement::Verb::say || statement.verb == Statement::Verb::prefer) return;
        for (const Expr& arg : statement.args) visit(arg);
      });
    }
    if (model_.goal) visit(*model_.goal);
    for (const Ending& ending : model_.endings) {
      visit(ending.condition);
      visit(ending.score);
    }
    return kept_;
  }

 private:
  void visit(const Expr& expr) {
    if (expr.is_constant()) visit(expr.value, expr.type);
    if (expr.op == Op::call && !visited_[expr.slot]) {
      visited_[expr.slot] = true;
      visit(model_.functions[expr.slot].body);
    }
    // The indices that `find` chooses among belong to the array, and turn with it.
    const bool is_find = expr.op == Op::item && expr.slot == 1;
    for (std::size_t i = is_find ? 1 : 0; i < expr.args.size(); ++i) visit(expr.args[i]);
  }

  void visit(const Value& value, Type type) {
    const Board& board = model_.board;
    if (type.kind != Kind::cell && type.kind != Kind::cells) return;
    if (type.is_list()) {
      for (Int at = 0; at < value.size(); ++at) visit(value[at], type.item());
    } else if (type.kind == Kind::cells) {
      for (const std::size_t place : value.cells().places()) kept_ = kept_ && value.cells().contains(targets_[place]);
    } else if (board.contains(value.point())) {
      kept_ = kept_ && targets_[board.place(value.point())] == board.place(value.point());
    }
  }

  const Model& model_;
  const Targets& targets_;
  std::vector<bool> visited_;
  bool kept_ = true;
};

/// Whether a map of the board takes each direction that a move chooses from a list to a direction that the rules
/// name, or its opposite. Rules that compute with coordinates may reach the others that way, and so pass.
class DirectionsKept {
 public:
  explicit DirectionsKept(const Model& model) {
    for (const Function& function : model.functions) note(function.body);
    for (const Rule& rule : model.rules) {
      for (const Expr& parameter : rule.parameters) {
        note(parameter);
        if (const Expr& domain = parameter.args[0]; domain.is_constant()) collect(domain.value, domain.type, chosen_);
      }
      note(rule.guard);
      for_each_statement(rule.body, [&](const Statement& statement) {
        if (statement.verb == Statement::Verb::say || statement.verb == Statement::Verb::prefer) return;
        for (const Expr& arg : statement.args) note(arg);
      });
    }
  }

  bool holds(std::size_t turn) const {
    return builds_points_ || std::ranges::all_of(chosen_, [&](Point step) {
             if ((turn & 1) != 0) step.x = -step.x;
             if ((turn & 2) != 0) step.y = -step.y;
             if ((turn & 4) != 0) std::swap(step.x, step.y);
             return named_.contains(step) || named_.contains({-step.x, -step.y});
           });
  }

 private:
  void note(const Expr& expr) {
    if (expr.is_constant()) collect(expr.value, expr.type, named_);
    builds_points_ = builds_points_ || expr.op == Op::point;
    for (const Expr& arg : expr.args) note(arg);
  }

  static void collect(const Value& value, Type type, std::set<Point>& steps) {
    if (type.is(Kind::direction)) steps.insert(value.point());
    if (type.kind != Kind::direction || !type.is_list()) return;
    for (Int at = 0; at < value.size(); ++at) collect(value[at], type.item(), steps);
  }

  std::set<Point> chosen_;
  std::set<Point> named_;
  bool builds_points_ = false;
};

/// Where each element goes. None if an array over cells would not map onto itself, types and all.
std::optional<std::vector<std::size_t>> element_targets(const Board& board, const Variable& variable,
                                                        const Targets& places) {
  std::vector<std::size_t> targets(variable.size());
  std::iota(targets.begin(), targets.end(), 0);
  if (!variable.is_array || !variable.index_type.is(Kind::cell)) return targets;
  std::map<Point, std::size_t> element_at;
  for (const Value& cell : items_of(board, variable.domain)) element_at.emplace(cell.point(), element_at.size());
  for (const auto& [cell, element] : element_at) {
    const auto image = element_at.find(board.contains(cell) ? board.point(places[board.place(cell)]) : cell);
    if (image == element_at.end() || variable.ranges[image->second] != variable.ranges[element]) return std::nullopt;
    targets[element] = image->second;
  }
  return targets;
}

}  // namespace

runtime::Field field_of(const Variable& variable, std::size_t element) {
  return {static_cast<unsigned short>(variable.offset_of(element)), static_cast<unsigned short>(variable.bits), false};
}

runtime::Field row_of(const Variable& variable, std::size_t element, bool follows) {
  const std::size_t offset = variable.offset_of(element);
  const std::size_t end = variable.offset_of(element + variable.row - 1) + variable.bits;
  return {static_cast<unsigned short>(offset), static_cast<unsigned short>(end - offset), follows};
}

std::vector<std::vector<std::size_t>> alike_rows(const Variable& variable) {
  std::map<std::vector<Range>, std::vector<std::size_t>> by_type;
  for (std::size_t first = 0; first < variable.size(); first += variable.row) {
    const Range* ranges = variable.ranges.data() + first;
    by_type[{ranges, ranges + variable.row}].push_back(first);
  }
  std::vector<std::vector<std::size_t>> groups;
  groups.reserve(by_type.size());
  for (auto& [type, firsts] : by_type) groups.push_back(std::move(firsts));
  return groups;
}

Symmetry::Symmetry(const Model& model) : words_(model.words), places_(model.board.places()) {
  add_image(model, turn_names[0], turned_places(model.board, 0));
}

Symmetry Symmetry::hinted(const Model& model, bool minds_directions) {
  Symmetry symmetry(model);
  const DirectionsKept directions(model);
  std::vector<Targets> used{symmetry.place_targets_};
  for (std::size_t turn = 1; turn < turn_names.size(); ++turn) {
    if (((model.hints.turns >> turn) & 1) == 0) continue;
    Targets targets = turned_places(model.board, turn);
    if (std::ranges::find(used, targets) != used.end()) continue;
    const bool keeps_directions = !minds_directions || directions.holds(turn);
    if (model.hints.board != BoardSymmetry::named && !(keeps_directions && ConstantsKept(model, targets).holds()))
      continue;
    symmetry.add_image(model, turn_names.at(turn), targets);
    used.push_back(std::move(targets));
  }
  for (const Variable& variable : model.variables) {
    for (std::size_t i = 0; i < variable.size() && variable.type.is(Kind::cell) && symmetry.names_.size() > 1; ++i) {
      symmetry.cells_.push_back(field_of(variable, i));
    }
  }
  for (const Hints::Interchangeable& array : model.hints.arrays) symmetry.add_sorted(model.variables[array.variable]);
  return symmetry;
}

void Symmetry::add_image(const Model& model, std::string name, const Targets& place_targets) {
  Targets bits(64 * words_);
  std::iota(bits.begin(), bits.end(), 0);
  for (const Variable& variable : model.variables) {
    const auto elements = element_targets(model.board, variable, place_targets);
    if (!elements) return;
    for (std::size_t element = 0; element < variable.size(); ++element) {
      for (std::size_t bit = 0; bit < variable.bits; ++bit) {
        const std::size_t target =
            variable.offset_of((*elements)[element]) + (variable.type.is(Kind::cells) ? place_targets[bit] : bit);
        bits[variable.offset_of(element) + bit] = static_cast<unsigned short>(target);
      }
    }
  }
  names_.push_back(std::move(name));
  bit_targets_.insert(bit_targets_.end(), bits.begin(), bits.end());
  place_targets_.insert(place_targets_.end(), place_targets.begin(), place_targets.end());
}

void Symmetry::add_sorted(const Variable& variable) {
  for (const std::vector<std::size_t>& rows : alike_rows(variable)) {
    if (rows.size() < 2) continue;
    for (const std::size_t first : rows) sorted_.push_back(row_of(variable, first, first != rows[0]));
  }
}

Symmetry Symmetry::keeping(const runtime::Word* key) const {
  Symmetry kept = *this;
  kept.names_.clear();
  kept.bit_targets_.clear();
  kept.place_targets_.clear();
  kept.sorted_.clear();
  std::vector<runtime::Word> other(words_);
  for (std::size_t image = 0; image < names_.size(); ++image) {
    runtime::image_of(group(), image, key, other.data());
    if (!std::equal(other.begin(), other.end(), key)) continue;
    kept.names_.push_back(names_[image]);
    std::copy_n(bit_targets_.data() + (image * 64 * words_), 64 * words_, std::back_inserter(kept.bit_targets_));
    std::copy_n(place_targets_.data() + (image * places_), places_, std::back_inserter(kept.place_targets_));
  }
  return kept;
}

bool Symmetry::was_wider(const Model& model, const runtime::Word* kept) {
  const auto names = [&](const Symmetry& all) { return kept == nullptr ? all.names_ : all.keeping(kept).names_; };
  return names(hinted(model, false)) != names(hinted(model));
}

runtime::Group Symmetry::group() const {
  return {words_,        names_.size(), bit_targets_.data(), places_,       place_targets_.data(),
          cells_.size(), cells_.data(), sorted_.size(),      sorted_.data()};
}

}  // namespace ramify::rules
