// What a table is a table of: everything that its description holds.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/program.hpp"
#include "scale/table/format.hpp"
#include "table/coding.hpp"

namespace ramify::table {

struct Subject {
  std::shared_ptr<const rules::Program> program;
  std::string notation;  ///< The catalog model whose notation it keeps, or nothing.
  Key start;
  Coding coding;

  /// The hints that the values rest on. Swapping the sides is not among them: that is proved.
  std::vector<std::string> assumes() const;
};

Description describe(const Subject& subject);
/// Throws `Malformed`, or `InputError` if the rules do not load.
Subject read_subject(const Description& description);

}  // namespace ramify::table
