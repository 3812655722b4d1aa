// `InputError` and `MachineError`, which the library's callers see too.
#pragma once

#include <ramify/model/errors.hpp>
