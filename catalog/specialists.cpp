#include "catalog/specialists.hpp"

#include <utility>

namespace ramify::catalog {

detail::Offer offer_of_model(const Task& task, Algorithm algorithm, std::string why, std::string obstacle) {
  if (!task.hints) obstacle = "--no-hints asks for the rules alone";
  if (task.engine != backend::Engine::automatic) obstacle = "--engine asks for the rules themselves";
  if (!obstacle.empty()) return {.fit = detail::Offer::Fit::none, .reason = std::move(obstacle)};
  return {.reason = std::move(why), .algorithm = algorithm};
}

}  // namespace ramify::catalog
