// A position as its variables by name: `level=[0,5] torch=far`, then `mover=B` if B is to move.
#pragma once

#include <string>
#include <string_view>

#include "rules/program.hpp"

namespace ramify::notation {

inline constexpr std::string_view mover_name = "mover";

std::string write_spelled(const rules::Program& program, const detail::Key& position);
/// Whatever the text leaves out stays as it is in `rest`. Throws `InputError`.
detail::Key read_spelled(const rules::Program& program, detail::Key rest, std::string_view text);

}  // namespace ramify::notation
