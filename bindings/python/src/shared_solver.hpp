// Answers many positions of one game, each with what the search has learnt from those before it.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <ramify/api/api.hpp>

namespace ramify::python {

class SharedSolver {
 public:
  explicit SharedSolver(api::Problem problem);
  SharedSolver(const SharedSolver&) = delete;
  SharedSolver& operator=(const SharedSolver&) = delete;
  ~SharedSolver();

  /// As `api::solve` would, for a position in reach of the start. Of the request it heeds the stop and the progress.
  api::Answer solve(const api::Position& position, const api::Request& request);

 private:
  struct Session;

  /// None if the session was stopped.
  std::optional<api::Answer> consult_session(const api::Position& position, const api::Request& request);

  api::Problem problem_;
  std::mutex mutex_;  ///< Guards the rest.
  bool suits_;
  std::unique_ptr<Session> session_;
};

}  // namespace ramify::python
