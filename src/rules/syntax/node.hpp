// The syntax tree: one kind of node for declarations, statements and expressions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rules/model/source.hpp"

namespace ramify::rules {

struct Node {
  enum class Kind : std::uint8_t {
    number,
    string,
    name,
    unary,        ///< `text` parts[0]
    operation,    ///< Operands of one precedence, with a `name` for the operator between each two.
    comparison,   ///< Likewise, and chained as in Python.
    logic,        ///< `text`, "and" or "or", of all the parts.
    conditional,  ///< parts[0] if parts[1] else parts[2]
    call,         ///< parts[0], a `name`, of the other parts.
    index,        ///< parts[0][parts[1]]. `a[i, j]` is read as `a[i][j]`.
    field,        ///< parts[0].`text`
    list,
    set,
    comprehension,  ///< parts[0], then `binding`s and conditions. `text` is its opening bracket.
    binding,        ///< `text` in parts[0]
    text,           ///< Strings and expressions, to be joined.
    group,          ///< Any parts.
    line,           ///< A declaration or a statement: `text` is its keyword or assignment. See parser.cpp.
    slice,          ///< parts[0][parts[1]:parts[2]]
    method,         ///< parts[0].`text`(the other parts)
  };

  Kind kind;
  std::string text;
  Place place;
  std::vector<Node> parts;
};

/// Whether a line that starts so is that statement, and no call of a procedure.
bool is_statement_word(std::string_view word);
/// The file's declarations. Throws `Fault`.
std::vector<Node> parse(std::string_view text);

}  // namespace ramify::rules
