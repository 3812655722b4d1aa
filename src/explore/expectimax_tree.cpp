// Expectimax on a homework tree, in exact fractions.
#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "draw/lettering.hpp"
#include "explore/leaves.hpp"
#include "explore/trees.hpp"
#include "support/big_number.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

using figure::Shape;

constexpr long million = 1'000'000;

std::vector<Shape> read_levels(std::string_view text) {
  std::vector<Shape> levels;
  for (const std::string_view word : split(text, ", ")) {
    const std::string level = lower_case(word);
    if (level != "max" && level != "min" && level != "chance")
      throw InputError(fmt::format("a level is max, min or chance, not {}", quote(word)));
    const Shape player = level == "max" ? Shape::square : Shape::circle;
    levels.push_back(level == "chance" ? Shape::diamond : player);
  }
  if (levels.empty()) throw InputError("--levels needs the levels from the root down, such as max,chance,min");
  return levels;
}

/// `0.25`, `1/4` or `25%`. None for any other name.
std::optional<mpq_class> read_probability(std::string name) {
  mpz_class below = 1;
  const auto is_digits = [](const std::string& text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  };
  if (const std::size_t bar = name.find('/'); bar != std::string::npos) {
    below = is_digits(name.substr(bar + 1)) ? mpz_class(name.substr(bar + 1), 10) : 0;
    if (below == 0) return std::nullopt;
    name.erase(bar);
  } else if (name.ends_with('%')) {
    below = 100;
    name.pop_back();
  }
  if (const std::size_t point = name.find('.'); point != std::string::npos) {
    below *= mpz_class('1' + std::string(name.erase(point, 1).size() - point, '0'));
  }
  if (!is_digits(name)) return std::nullopt;
  return mpq_class(mpz_class(name, 10)) / below;
}

/// As a decimal where that is short, and else as a fraction.
std::string spell_fraction(const mpq_class& number) {
  const mpq_class millionths = number * million;
  return millionths.get_den() == 1 ? spell_leaf(std::stoll(millionths.get_str())) : number.get_str();
}

/// Labels the edges of a chance node, whose children are equally likely unless their names say otherwise.
mpq_class mean_below(figure::Tree<figure::Node>& tree, figure::NodeId id, const std::vector<mpq_class>& values) {
  const std::vector<figure::NodeId> children = tree.children(id);
  const auto given = std::ranges::count_if(
      children, [&](figure::NodeId child) { return read_probability(tree[child].move).has_value(); });
  if (given != 0 && given != std::ssize(children))
    throw InputError("give a probability to every child of a chance node, as in [0.25:3, 0.75:5], or to none");
  mpq_class mean;
  mpq_class sum;
  for (const figure::NodeId child : children) {
    const mpq_class probability = read_probability(tree[child].move).value_or(mpq_class(1) / children.size());
    if (given != 0) tree[child].move.clear();
    set_probability(tree[child], probability.get_str());
    mean += probability * values[child];
    sum += probability;
  }
  if (sum != 1) {
    throw InputError(
        fmt::format("the probabilities of a chance node sum to {}, not 1; write a third as 1/3", spell_fraction(sum)));
  }
  return mean;
}

void add_nodes(figure::Tree<figure::Node>& tree, const std::vector<GivenNode>& given,
               const std::vector<Shape>& levels) {
  std::vector<std::size_t> depths;
  for (const auto& [parent, value, name] : given) {
    depths.push_back(parent == figure::no_node ? 0 : depths[parent] + 1);
    figure::Node node;
    node.shape = value ? Shape::square : levels[depths.back() % levels.size()];
    node.move = name;
    if (parent != figure::no_node && tree[parent].shape != Shape::diamond && read_probability(name).value_or(1) < 1)
      throw InputError(fmt::format("{} is a probability, but --levels puts no chance node above it", quote(name)));
    if (!name.empty() && !read_probability(name)) node.fields.emplace_back("name", figure::json_string(name));
    tree.add(parent, std::move(node));
  }
}

}  // namespace

figure::Drawing expectimax_tree(std::string_view text, std::string_view level_names, std::size_t branching) {
  const std::vector<Shape> levels = read_levels(level_names);
  const std::vector<GivenNode> given = read_leaves(text, branching);
  figure::Drawing drawing;
  drawing.title = "Expectimax";
  drawing.players = {"MAX", "MIN"};
  drawing.key.emplace_back("At a diamond chance decides, with the probabilities on its edges.");
  figure::Tree<figure::Node>& tree = drawing.tree;
  add_nodes(tree, given, levels);
  std::vector<mpq_class> values(given.size());
  tree.postorder([&](figure::NodeId id, std::size_t /*depth*/) {
    figure::Node& node = tree[id];
    if (const std::optional<Score> leaf = given[id].value) {
      node.payoff = spell_leaf(*leaf);
      if (node.payoff.ends_with("inf")) throw InputError("with chance, a leaf cannot be infinite");
      values[id] = mpq_class(big_number(*leaf)) / million;
    } else if (node.shape == Shape::diamond) {
      values[id] = mean_below(tree, id, values);
      node.fields.emplace_back("chance", "true");
    } else {
      const bool maximises = node.shape == Shape::square;
      const figure::NodeId best = std::ranges::min(tree.children(id), [&](figure::NodeId a, figure::NodeId b) {
        return maximises ? values[a] > values[b] : values[a] < values[b];
      });
      values[id] = values[best];
      tree[best].edge_marked = true;
      node.fields.emplace_back("mover", figure::json_string(drawing.players[maximises ? 0 : 1]));
    }
    node.text = spell_fraction(values[id]);
    node.lines = {node.text};
    const bool is_decimal = node.text.find('/') == std::string::npos;
    node.fields.emplace_back("value", is_decimal ? node.text : fmt::format("{}", values[id].get_d()));
    node.fields.emplace_back("exact", figure::json_string(values[id].get_str()));
  });
  for (const auto& field : tree[tree.root()].fields) {
    if (field.first == "value" || field.first == "exact") drawing.fields.push_back(field);
  }
  drawing.remarks.push_back(fmt::format("The value is {}.", tree[tree.root()].text));
  return drawing;
}

}  // namespace ramify::explore
