#include "rules/syntax/syntax.hpp"

#include <algorithm>
#include <mutex>

namespace ramify::rules {
namespace {

void write_canonical(const std::vector<Node>& nodes, std::string& out) {
  for (const Node& node : nodes) {
    out += static_cast<char>('a' + static_cast<int>(node.kind));
    out += std::to_string(node.text.size()) + ':' + node.text;
    write_canonical(node.parts, out);
  }
  out += ';';
}

std::shared_ptr<const Syntax> parse_anew(const std::string& text) {
  if (text.size() > std::size_t{1} << 20) throw Fault("the file is larger than the limit of 1 MiB");
  return std::make_shared<const Syntax>(Syntax{text, parse(text)});
}

}  // namespace

const Node* Syntax::notation() const {
  const auto found = std::ranges::find(declarations, "notation", &Node::text);
  return found == declarations.end() ? nullptr : found->parts.data();
}

std::string Syntax::canonical() const {
  std::string out;
  write_canonical(declarations, out);
  return out;
}

std::shared_ptr<const Syntax> syntax_of(const Source& source) {
  const std::scoped_lock lock(source.parsed->mutex);
  std::shared_ptr<const Syntax>& kept = source.parsed->syntax;
  if (!kept) kept = parse_anew(source.text);
  // A copy may have been edited since.
  return kept->text == source.text ? kept : parse_anew(source.text);
}

}  // namespace ramify::rules
