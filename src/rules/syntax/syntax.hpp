// What can be known of a rules file without checking it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/model/source.hpp"
#include "rules/syntax/node.hpp"

namespace ramify::rules {

struct Syntax {
  std::string text;  ///< That it was parsed from.
  std::vector<Node> declarations;

  /// The name on the `notation` line, or null.
  const Node* notation() const;
  /// Equal for two files exactly if they differ in no more than comments, spacing and needless brackets.
  std::string canonical() const;
};

/// Parsed once for a source and all its copies. Safe among threads. Throws `Fault`.
std::shared_ptr<const Syntax> syntax_of(const Source& source);

}  // namespace ramify::rules
