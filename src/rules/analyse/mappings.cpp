#include "rules/analyse/mappings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>

#include "rules/analyse/symmetry.hpp"

namespace ramify::rules {
namespace {

/// An array's elements are treated alike if each is reached by a loop variable that serves for nothing else.
class Partiality {
 public:
  explicit Partiality(const Program& program)
      : model_(program.model()), turns_board_(program.symmetry().names().size() > 1) {}

  bool is_in(const Expr& expr) {
    visit(expr, false);
    return found_ || std::ranges::any_of(indices_, [&](std::size_t local) { return numbers_.contains(local); });
  }

 private:
  void visit(const Expr& expr, bool is_index) {
    const Op op = expr.op;
    const bool is_swapped =
        op == Op::read && std::ranges::count(model_.hints.arrays, expr.slot, &Hints::Interchangeable::variable) > 0;
    const bool is_coordinate = op == Op::x_of || op == Op::y_of || op == Op::row || op == Op::column || op == Op::first;
    found_ = found_ || (is_swapped && expr.args[0].is_constant()) || (is_coordinate && turns_board_);
    if (op == Op::local) (is_index ? indices_ : numbers_).insert(expr.slot);
    if (op == Op::call && called_.insert(expr.slot).second) visit(model_.functions[expr.slot].body, false);
    for (const Expr& arg : expr.args) visit(arg, is_swapped || (is_index && op == Op::locate));
  }

  const Model& model_;
  bool turns_board_;
  bool found_ = false;
  std::set<std::size_t> indices_;
  std::set<std::size_t> numbers_;
  std::set<std::size_t> called_;
};

}  // namespace

std::vector<Mapping> mappings_of(const Program& program) {
  const Model& model = program.model();
  const runtime::Group group = program.symmetry().group();
  std::vector<Mapping> mappings;
  for (std::size_t image = 1; image < group.images; ++image) {
    mappings.push_back({program.symmetry().names()[image], model.hints.board_place, [group, image](const Key& key) {
                          Key mapped(key.size());
                          runtime::image_of(group, image, key.data(), mapped.data());
                          return mapped;
                        }});
  }
  for (const Hints::Interchangeable& array : model.hints.arrays) {
    const Variable& variable = model.variables[array.variable];
    for (const std::vector<std::size_t>& rows : alike_rows(variable)) {
      for (std::size_t next = 1; next < rows.size(); ++next) {
        const std::size_t i = rows[next - 1];
        const std::size_t j = rows[next];
        mappings.push_back(
            {fmt::format("swapping {} and {}", element_name(model, variable, i), element_name(model, variable, j)),
             array.place, [a = row_of(variable, i), b = row_of(variable, j)](Key key) {
               runtime::swap_fields(key.data(), a, b);
               return key;
             }});
      }
    }
  }
  return mappings;
}

Mapping folding_of(const Program& program) {
  const Hints& hints = program.model().hints;
  return {"folding", hints.arrays.empty() ? hints.board_place : hints.arrays[0].place,
          [group = program.symmetry().group()](Key key) {
            runtime::fold_key(group, key.data());
            return key;
          }};
}

bool may_tell_images_apart(const Program& program) {
  const Model& model = program.model();
  const auto is_partial = [&](const std::optional<Expr>& expr) { return expr && Partiality(program).is_in(*expr); };
  return is_partial(model.goal) || is_partial(model.hints.dead) ||
         std::ranges::any_of(model.endings, [&](const Ending& ending) {
           return is_partial(ending.condition) || is_partial(ending.score);
         });
}

}  // namespace ramify::rules
