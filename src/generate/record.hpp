// Generated levels as JSON.
#pragma once

#include <ramify/api/generate.hpp>

#include "api/record.hpp"

namespace ramify::api {

Record record_of(const Generated& generated);

}  // namespace ramify::api
