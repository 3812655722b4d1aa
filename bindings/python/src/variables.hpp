// A position's state variables as Python values.
#pragma once

#include "casts.hpp"
#include "rules/program.hpp"

namespace ramify::python {

nb::dict variables_of(const rules::Program& program, const detail::Key& position);

}  // namespace ramify::python
