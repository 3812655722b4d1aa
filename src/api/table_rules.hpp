// Reading positions for the rules that a table holds.
#pragma once

#include <memory>
#include <string>

#include "api/instance.hpp"

namespace ramify::api {

std::shared_ptr<const notation::Notation> notation_of(const table::Subject& subject);

/// Reads the position as `solve` would, and carries its variables over to the table's program.
Key position_in_table(const Instance& problem, const std::string& position);

}  // namespace ramify::api
