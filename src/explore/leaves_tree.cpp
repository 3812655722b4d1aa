// A homework tree: nested lists of numbers, such as [[3, 5], [2, 9]].
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "draw/lettering.hpp"
#include "explore/trace.hpp"
#include "explore/trees.hpp"
#include "expr/tokens.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

using expr::Kind;
using figure::no_node;
using figure::NodeId;

/// Values are whole numbers of millionths, so that they compare exactly.
constexpr std::size_t decimal_places = 6;
constexpr std::size_t most_whole_digits = 12;

std::string spell_millionths(Score millionths) {
  std::string digits = fmt::format("{:0{}}", millionths < 0 ? -millionths : millionths, decimal_places + 1);
  digits.insert(digits.size() - decimal_places, ".");
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return (millionths < 0 ? "-" : "") + digits;
}

/// The tokens are an expression's: brackets of any kind, and signed numbers with commas or spaces between them.
class LeavesReader {
 public:
  LeavesReader(std::string_view text, bool root_maximises) : text_(text), root_maximises_(root_maximises) {
    if (const std::size_t stray = text.find_first_of("*/^=$~;:<>'\""); stray != std::string_view::npos)
      unexpected(stray);
    const std::vector<expr::Term> tokens = expr::tokens_of(text, {.commas = true});
    if (tokens.empty()) throw InputError("--leaves needs nested lists of numbers, such as [[3,5],[2,9]]");
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool is_sign = tokens[i].kind == Kind::subtract || tokens[i].kind == Kind::add;
      const bool signs_number = is_sign && i + 1 < tokens.size() && tokens[i + 1].kind == Kind::number;
      // In `3-5` the sign would make a second leaf of what looks like a difference.
      const bool joins =
          i > 0 && tokens[i - 1].kind == Kind::number && tokens[i - 1].at + tokens[i - 1].length == tokens[i].at;
      if (!signs_number || joins) take(tokens[i], i > 0 && tokens[i - 1].kind == Kind::subtract);
    }
    if (!open_.empty()) fail(open_.back().second, "this bracket is never closed");
  }

  TracedTree tree;
  std::vector<std::optional<Score>> values;  ///< For each node.

 private:
  [[noreturn]] void fail(std::size_t at, const std::string& cause) const { expr::fail_at(text_, at, cause); }
  [[noreturn]] void unexpected(std::size_t at) const {
    fail(at, "a tree is nested lists of numbers, such as [[3,5],[2,9]]");
  }

  void take(const expr::Term& token, bool negative) {
    if (token.kind == Kind::close) {
      if (open_.empty()) fail(token.at, "this closes no bracket");
      if (tree.is_leaf(open_.back().first)) fail(token.at, "a list needs at least one item");
      open_.pop_back();
      return;
    }
    if (token.kind != Kind::open && token.kind != Kind::number) unexpected(token.at);
    if (open_.empty() && tree.size() > 0) fail(token.at, "the tree has ended; put brackets around all of it");
    if (tree.size() == figure::most_nodes) {
      fail(token.at, "the tree passes the limit of " + counted(figure::most_nodes, "node"));
    }
    const NodeId node =
        tree.add(open_.empty() ? no_node : open_.back().first, {(open_.size() % 2 == 0) == root_maximises_});
    values.emplace_back();
    if (token.kind == Kind::open) {
      open_.emplace_back(node, token.at);
    } else {
      values.back() = (negative ? -1 : 1) * millionths(token);
    }
  }

  Score millionths(const expr::Term& token) const {
    const std::string_view number = text_.substr(token.at, token.length);
    const std::string_view whole = number.substr(0, number.find('.'));
    const std::string_view fraction = number.substr(std::min(number.size(), whole.size() + 1));
    const auto value = parse_integer(fmt::format("{}{:0<{}}", whole, fraction, decimal_places));
    if (!value || whole.size() > most_whole_digits || fraction.size() > decimal_places) {
      fail(token.at, fmt::format("a leaf is a plain decimal, with a limit of {} digits before its point and {} after",
                                 most_whole_digits, decimal_places));
    }
    return *value;
  }

  std::string_view text_;
  bool root_maximises_;
  std::vector<std::pair<NodeId, std::size_t>> open_;  ///< Each list, and where its bracket is.
};

}  // namespace

figure::Drawing leaves_tree(std::string_view text, bool prune, bool root_maximises) {
  LeavesReader given(text, root_maximises);
  trace(given.tree, [&](NodeId node) { return given.values[node]; }, prune);

  figure::Drawing drawing;
  drawing.title = prune ? "Alpha-beta" : "Minimax";
  drawing.players = {"MAX", "MIN"};
  std::vector<std::string> read;
  std::vector<std::string> cut;
  for (NodeId id = 0; id < given.tree.size(); ++id) {
    const Traced& traced = given.tree[id];
    figure::Node node;
    node.shape = traced.maximises ? figure::Shape::square : figure::Shape::circle;
    if (given.values[id]) {
      node.text = node.payoff = spell_millionths(*given.values[id]);
      (traced.bound ? read : cut).push_back(node.text);
    } else {
      node.text = traced.bound ? bound_text(*traced.bound, spell_millionths) : " ";
    }
    node.lines = {node.text};
    node.fields = {{"mover", figure::json_string(drawing.players[traced.maximises ? 0 : 1])}};
    drawing.tree.add(given.tree.parent(id), std::move(node));
  }
  show_trace(given.tree, spell_millionths, drawing);
  drawing.fields.emplace_back("cut", '[' + join(cut, ",") + ']');
  drawing.remarks.push_back(fmt::format("The value is {}.", drawing.tree[drawing.tree.root()].text));
  if (prune) {
    drawing.remarks.push_back(fmt::format("Read: {}. Cut: {}.", figure::shortened(join(read, ", "), 400),
                                          cut.empty() ? "nothing" : figure::shortened(join(cut, ", "), 400)));
  }
  return drawing;
}

}  // namespace ramify::explore
