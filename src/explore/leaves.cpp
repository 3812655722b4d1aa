#include "explore/leaves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <utility>

#include "expr/tokens.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

using figure::no_node;
using figure::NodeId;

constexpr std::size_t decimal_places = 6;
constexpr std::size_t most_whole_digits = 12;
constexpr Score plus_infinity = std::numeric_limits<Score>::max();
constexpr Score minus_infinity = std::numeric_limits<Score>::min();

std::string past_node_limit() { return "the tree passes the limit of " + counted(figure::most_nodes, "node"); }

/// Brackets are of any kind. A node is named as in `D=3`, or by a quoted first item, as in `('D', 3)`.
class LeavesReader {
 public:
  LeavesReader(std::string_view text, bool is_row) : text_(text) {
    if (trim(text).empty()) throw InputError("--leaves needs nested lists of numbers, such as [[3,5],[2,9]]");
    const bool bare = is_row && !is_one_of(trim(text)[0], "([{");
    if (bare) open_.emplace_back(add(0, std::nullopt), 0);
    while ((at_ = text_.find_first_not_of(" \t\n,", at_)) != std::string_view::npos) read_item();
    if (open_.size() > (bare ? 1 : 0)) fail(open_.back().second, "this bracket is never closed");
    if (nodes.empty() || !name_.empty()) unexpected(text_.size());
  }

  std::vector<GivenNode> nodes;

 private:
  [[noreturn]] void fail(std::size_t at, const std::string& cause) const { expr::fail_at(text_, at, cause); }
  [[noreturn]] void unexpected(std::size_t at) const {
    fail(at, "a tree is nested lists of numbers, such as [[3,5],[2,9]]");
  }

  bool take(std::initializer_list<std::string_view> spellings) {
    const auto* const found =
        std::ranges::find_if(spellings, [&](std::string_view one) { return text_.substr(at_).starts_with(one); });
    if (found != spellings.end()) at_ += found->size();
    return found != spellings.end();
  }

  std::string_view take_word() {
    const std::size_t end = std::min(text_.size(), text_.find_first_of(" \t\n,()[]{}=:+-'\"", at_));
    const std::string_view word = text_.substr(at_, end - at_);
    at_ = end;
    return word;
  }

  void read_item() {
    const std::size_t begin = at_;
    if (take({"(", "[", "{"})) {
      open_.emplace_back(add(begin, std::nullopt), begin);
    } else if (take({")", "]", "}"})) {
      close(begin);
    } else if (take({"'", "\""})) {
      read_quoted_name(begin);
    } else {
      read_leaf_or_name(begin);
    }
  }

  void read_quoted_name(std::size_t begin) {
    const std::size_t end = text_.find(text_[begin], at_);
    if (end == std::string_view::npos || open_.empty() || open_.back().first + 1 != nodes.size()) unexpected(begin);
    nodes.back().name = text_.substr(at_, end - at_);
    named_list_ = open_.back().first;
    at_ = end + 1;
  }

  void read_leaf_or_name(std::size_t begin) {
    const bool negative = take({"-", "−", "–", "‐", "‑"});
    const bool is_signed = negative || take({"+"});
    if (is_signed) at_ = std::min(text_.size(), text_.find_first_not_of(' ', at_));
    const std::string_view word = take_word();
    const std::size_t next = std::min(text_.size(), text_.find_first_not_of(' ', at_));
    if (!is_signed && !word.empty() && name_.empty() && next < text_.size() && is_one_of(text_[next], "=:")) {
      name_ = word;
      at_ = next + 1;
      return;
    }
    add(begin, value_of(word, negative, begin));
    // In `3-5` the sign would make a second leaf of what looks like a difference.
    if (at_ < text_.size() && is_one_of(text_[at_], "+-")) unexpected(at_);
  }

  Score value_of(std::string_view word, bool negative, std::size_t at) const {
    if (word == "∞" || lower_case(word) == "inf" || lower_case(word) == "infinity")
      return negative ? minus_infinity : plus_infinity;
    if (word.empty() || word == "." || !is_one_of(word[0], ".0123456789")) unexpected(at);
    const std::string_view whole = word.substr(0, word.find('.'));
    const std::string_view fraction = word.substr(std::min(word.size(), whole.size() + 1));
    const auto value = parse_integer(fmt::format("{}{:0<{}}", whole, fraction, decimal_places));
    if (!value || word.find_first_not_of(".0123456789") != std::string_view::npos || whole.size() > most_whole_digits ||
        fraction.size() > decimal_places) {
      fail(at, fmt::format("a leaf is a plain decimal, with a limit of {} digits before its point and {} after",
                           most_whole_digits, decimal_places));
    }
    return negative ? -*value : *value;
  }

  NodeId add(std::size_t at, std::optional<Score> value) {
    if (open_.empty() && !nodes.empty())
      fail(at, "the tree has ended; put brackets around all of it, or give a row of leaves --branching");
    if (nodes.size() == figure::most_nodes) fail(at, past_node_limit());
    nodes.push_back({open_.empty() ? no_node : open_.back().first, value, std::exchange(name_, {})});
    return static_cast<NodeId>(nodes.size() - 1);
  }

  void close(std::size_t at) {
    if (open_.empty()) fail(at, "this closes no bracket");
    if (!name_.empty()) unexpected(at);
    const NodeId list = open_.back().first;
    if (list + 1 == nodes.size()) fail(at, "a list needs at least one item");
    open_.pop_back();
    if (list != named_list_ || list + 2 != nodes.size()) return;
    // A name and one number are a leaf.
    nodes[list].value = nodes.back().value;
    nodes.pop_back();
    named_list_ = no_node;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string name_;                                  ///< For the next node.
  NodeId named_list_ = no_node;                       ///< The latest whose first item is a name.
  std::vector<std::pair<NodeId, std::size_t>> open_;  ///< Each list, and where its bracket is.
};

/// `row` is a list and its leaves.
std::vector<GivenNode> full_tree(const std::vector<GivenNode>& row, std::size_t branching) {
  if (std::ranges::any_of(row.begin() + 1, row.end(), [](const GivenNode& node) { return !node.value; }))
    throw InputError("--branching needs one row of leaves, without lists in it");
  const std::size_t leaves = row.size() - 1;
  std::size_t inner = 0;
  std::size_t width = 1;
  for (; width < leaves; width *= branching) inner += width;
  if (width != leaves) {
    throw InputError(
        fmt::format("with --branching {0} the number of leaves must be a power of {0}, such as {1}, not {2}", branching,
                    width, leaves));
  }
  if (inner + leaves > figure::most_nodes) throw InputError(past_node_limit());
  std::vector<GivenNode> nodes(inner);
  nodes.insert(nodes.end(), row.begin() + 1, row.end());
  for (std::size_t i = 0; i < nodes.size(); ++i)
    nodes[i].parent = i == 0 ? no_node : static_cast<NodeId>((i - 1) / branching);
  return nodes;
}

}  // namespace

std::vector<GivenNode> read_leaves(std::string_view text, std::size_t branching) {
  if (branching == 1) throw InputError("--branching is 2 or more");
  const std::vector<GivenNode> nodes = LeavesReader(text, branching != 0).nodes;
  return branching == 0 ? nodes : full_tree(nodes, std::min(branching, figure::most_nodes));
}

std::string spell_leaf(Score millionths) {
  if (millionths == plus_infinity || millionths == minus_infinity) return millionths > 0 ? "inf" : "-inf";
  std::string digits = fmt::format("{:0{}}", millionths < 0 ? -millionths : millionths, decimal_places + 1);
  digits.insert(digits.size() - decimal_places, ".");
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return (millionths < 0 ? "-" : "") + digits;
}

}  // namespace ramify::explore
