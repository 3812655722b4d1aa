#include "notation/vocabulary.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace ramify::notation {
namespace {

using rules::Node;

bool is_call(const Node& node, std::string_view function) {
  return node.kind == Node::Kind::call && node.parts[0].text == function;
}

bool mentions(const Node& node, const std::vector<std::string>& names) {
  return (node.kind == Node::Kind::name && std::ranges::count(names, node.text) > 0) ||
         std::ranges::any_of(node.parts, [&](const Node& part) { return mentions(part, names); });
}

void add_symbols(const Node& node, Vocabulary& vocabulary) {
  if (node.kind == Node::Kind::text) return;
  vocabulary.takes_any_symbol = vocabulary.takes_any_symbol || is_call(node, "symbols") || is_call(node, "symbol");
  if ((is_call(node, "picture") && node.parts.size() > 2) || is_call(node, "maze")) vocabulary.symbols += ' ';
  for (const std::string_view line : split_lines(node.kind == Node::Kind::string ? node.text : std::string_view())) {
    for (const std::string_view mark : characters(trim(line))) {
      if (vocabulary.symbols.find(mark) == std::string::npos) vocabulary.symbols += mark;
    }
  }
  for (const Node& part : node.parts) add_symbols(part, vocabulary);
}

}  // namespace

Vocabulary::Vocabulary(const rules::Syntax& syntax) {
  const Node* first = nullptr;
  std::vector<std::string> from_first;
  for (const Node& line : syntax.declarations) {
    add_symbols(line, *this);
    if (line.text == "state") variables.push_back(line.parts[0].text);
    if (line.text == "param") parameters.push_back(line.parts[0].text);
    if (line.text == "param" && first == nullptr) {
      first = &line.parts[1];
      from_first = parameters;
    } else if (first == nullptr || !mentions(line, from_first)) {
      continue;
    } else if (line.text == "const") {
      from_first.push_back(line.parts[0].text);
    } else if (line.text == "board" && first->kind == Node::Kind::string) {
      picture = first->text;
    }
  }
}

}  // namespace ramify::notation
