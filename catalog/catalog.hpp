// The models that ship. Each is catalog/NAME.rules, and some have a specialist: a solver written for those rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "notation/notation.hpp"
#include "plan/solver.hpp"

namespace ramify::catalog {

struct Listed {
  rules::Source source;
  std::shared_ptr<const notation::Notation> notation;
  std::shared_ptr<const Solver> solver;
};

std::vector<std::string> names();
/// A catalog name, or the path of a rules file. Throws `InputError` if it is neither.
Listed open(const std::string& model);
/// Any rules. They get a specialist if they say what a catalog model says, whatever their name, comments, spacing
/// and defaults. `notation` is the one that a table has stored, for rules from before the `notation` line.
Listed open(rules::Source source, std::string_view notation = {});

/// Whether `stored` is this text, or what this catalog model was in version 0.1.0.
bool is_same_text(const rules::Source& source, const rules::Source& stored);
/// The same problem in the words of version 0.1.0, by which work folders know it; its keys are the same.
/// Null unless the text is the catalog's, has been edited since, and every newer parameter has its default.
std::shared_ptr<const rules::Program> as_released(const rules::Program& program);

}  // namespace ramify::catalog
