// The rules, problem and adviser of the latest call, which the next one mostly asks about again.
#pragma once

#include <optional>
#include <ramify/api/api.hpp>
#include <string>
#include <vector>

#include "api/record.hpp"
#include "explore/adviser.hpp"
#include "explore/frames.hpp"

namespace ramify::web {

using api::Json;

class Session {
 public:
  /// From a `Source`, which calls.js describes.
  explicit Session(Json source);

  const Json& source() const { return source_; }
  const api::Rules& rules() const { return rules_; }
  const api::Problem& problem();
  explore::Frames& frames();
  /// It is kept for as long as the time for each question stays the same.
  explore::Adviser& adviser(const api::Request& request);

  /// Each number of `path` is a place among the legal moves.
  api::Play follow(const Json& path);

 private:
  Json source_;
  api::Rules rules_;
  std::optional<api::Problem> problem_;
  std::optional<explore::Frames> frames_;
  std::optional<explore::Adviser> adviser_;
  decltype(Budget::time) adviser_time_;
};

/// Remarks for the user since the last time that they were taken.
std::vector<std::string> take_notes();

}  // namespace ramify::web
