// Expressions as trees: reading, printing and drawing them. Nothing here recurses, so depth is no limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/tree/tree.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "expr/operators.hpp"

namespace ramify::expr {

using detail::no_node;
using detail::NodeId;

inline constexpr std::size_t most_bytes = std::size_t{16} << 20;

enum class Notation : std::uint8_t { infix, prefix, postfix };

/// In the order of `Notation`.
inline std::vector<std::string> notation_names() { return {"infix", "prefix", "postfix"}; }
inline std::string name_of(Notation notation) { return notation_names().at(static_cast<std::size_t>(notation)); }

/// A token, or a node, and the bytes of the source that it came from.
struct Term {
  Kind kind;
  std::uint32_t at;
  std::uint32_t length;
};

struct Expression {
  std::string source;
  detail::Tree<Term> tree;
  Notation notation = Notation::infix;
  std::vector<std::string> remarks;  ///< Where the source could have meant something else.

  /// An operand as it was written, or an operator's usual sign, with `neg` for a unary minus.
  std::string spelling(NodeId node) const;
  /// Throws `InputError` with the node's place in the source.
  [[noreturn]] void fail(NodeId node, const std::string& cause) const;
};

/// Without a notation, it is detected. Throws `InputError` with the place and the cause.
Expression read(std::string_view text, std::optional<Notation> notation = std::nullopt);

enum class Brackets : std::uint8_t {
  fewest,  ///< Those without which it would be read as another tree.
  all,     ///< Around every operation.
};

std::string infix(const Expression& expression, Brackets brackets = Brackets::fewest);
std::string prefix(const Expression& expression);
std::string postfix(const Expression& expression);

/// Each once, in the order they first occur.
std::vector<std::string> variables(const Expression& expression);

}  // namespace ramify::expr
