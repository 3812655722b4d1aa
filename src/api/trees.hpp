// Trees of a model that is not given by rules.
#pragma once

#include <memory>
#include <ramify/api/api.hpp>

#include "explore/model.hpp"

namespace ramify::api {

/// The result has no `problem`. The meter's budget has no depth: the request's is the picture's.
Tree draw(std::unique_ptr<const explore::Model> model, const TreeRequest& request, Meter& meter);

}  // namespace ramify::api
