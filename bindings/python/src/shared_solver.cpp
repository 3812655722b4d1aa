#include "shared_solver.hpp"

#include <stop_token>
#include <utility>

#include "api/instance.hpp"
#include "plan/game.hpp"

namespace ramify::python {

struct SharedSolver::Session {
  /// It is held between questions. A game that needs more from its start may still be small from where it is asked.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  explicit Session(api::Instance problem) : task(std::move(problem)) { task.options.budget = meter.budget(); }

  std::stop_source stop;
  Meter meter{{.memory = std::min(most_bytes, detail::machine_memory() / 4), .stop = stop.get_token()}};
  api::Instance task;
  Stats stats;
  std::shared_ptr<detail::GameSolver> solver;
};

SharedSolver::SharedSolver(api::Problem problem)
    : problem_(std::move(problem)),
      suits_(problem_.is_game() && !problem_.instance().table && !problem_.instance().program->has_chance()) {}

SharedSolver::~SharedSolver() = default;

api::Answer SharedSolver::solve(const api::Position& position, const api::Request& request) {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && suits_) {
    if (auto answer = consult_session(position, request)) return std::move(*answer);
    suits_ = request.budget.stop.stop_requested();
  }
  return api::solve(problem_.from(position), request);
}

std::optional<api::Answer> SharedSolver::consult_session(const api::Position& position, const api::Request& request) {
  // It is put back only after an answer, since a search that was unwound cannot be trusted.
  std::unique_ptr<Session> session = std::move(session_);
  if (!session || session->stop.stop_requested()) session = std::make_unique<Session>(problem_.instance());
  Meter& meter = session->meter;
  const std::stop_callback link(request.budget.stop, [&stop = session->stop] { stop.request_stop(); });
  const api::Watched watched(request.progress, meter);
  const auto asked = std::make_shared<api::Instance>(session->task);
  asked->start = position;
  const double seconds_before = meter.seconds();
  const std::uint64_t positions_before = meter.positions();
  GameAnswer found;
  api::explaining_faults(session->task, [&] {
    detail::run_metered(found, meter, [&] {
      if (!session->solver) session->solver = session->task.subject().open_solver(session->task, meter, session->stats);
      found.stats = session->stats;
      consult(*session->solver, *asked, {}, meter, found);
    });
  });
  if (found.status != Status::solved) return std::nullopt;
  api::Answer answer{api::Problem(asked)};
  api::take_over(answer, found);
  answer.stats.seconds -= seconds_before;
  answer.stats.positions -= positions_before;
  answer.value = found.value;
  answer.has_distances = found.has_distances;
  answer.best = found.best;
  session_ = std::move(session);
  return answer;
}

}  // namespace ramify::python
