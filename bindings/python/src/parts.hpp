// The parts of the module `ramify._engine`. ramify/_engine.pyi lists what they define.
#pragma once

#include "casts.hpp"

namespace ramify::python {

void bind_problems(nb::module_& module);
void bind_functions(nb::module_& module);

}  // namespace ramify::python
