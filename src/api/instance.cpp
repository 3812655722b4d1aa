#include "api/instance.hpp"

#include <vector>

#include "notation/play.hpp"
#include "rules/model/model.hpp"
#include "support/text.hpp"
#include "table/with_chance.hpp"

namespace ramify::api {
namespace {

/// Moves the task to the rules that suit the purpose, if there are any.
bool restate(Task& task, const notation::Notation& notation, notation::Purpose purpose) {
  std::shared_ptr<const rules::Program> other = notation.restated(*task.program, purpose);
  if (!other) return false;
  Key start = other->start();
  for (const rules::Variable& variable : other->model().variables)
    start = other->with(start, variable.name, task.program->get(task.start, variable.name));
  task.program = std::move(other);
  task.start = std::move(start);
  return true;
}

PuzzleAnswer solve_restated(const Solver& solver, const notation::Notation& notation, const Task& task, Meter& meter) {
  Task simpler = task;
  if (!restate(simpler, notation, notation::Purpose::solve)) return solver.solve_puzzle(task, meter);
  PuzzleAnswer answer = solver.solve_puzzle(simpler, meter);
  if (answer.path.empty()) return answer;
  const ramify::Play moves = moves_along(*simpler.program, answer.path);
  answer.path = {task.start};
  for (const rules::LegalMove& move : moves)
    answer.path.push_back(read_moves(*task.program, answer.path.back(), move.label).front().next);
  return answer;
}

}  // namespace

Problem to_count(const Problem& problem) {
  auto other = std::make_shared<Instance>(problem.instance());
  return !other->table && restate(*other, *other->notation, notation::Purpose::count) ? Problem(std::move(other))
                                                                                      : problem;
}

std::string Instance::title() const {
  std::string text = program->name();
  std::vector<std::string> short_settings;
  for (const rules::Setting& setting : program->settings()) {
    if (setting.value.size() <= 40 && setting.value.find('\n') == std::string::npos)
      short_settings.push_back(setting.name + '=' + setting.value);
  }
  if (!short_settings.empty()) text += " (" + join(short_settings, " ") + ')';
  return text;
}

Instance Instance::asked(const Request& request) const {
  Instance copy = *this;
  copy.options = static_cast<const Options&>(request);
  copy.shortest = request.shortest;
  return copy;
}

explore::Subject Instance::subject() const {
  const auto open_solver = [own = solver, file = table](const Task& task, Meter& meter, Stats& stats) {
    using Shared = std::shared_ptr<detail::GameSolver>;
    return file ? Shared(file, &file->table) : Shared(own->solver(task, meter, stats));
  };
  const auto solve = [own = solver, file = table, reader = notation](const Task& task, Meter& meter) {
    return file ? file->table.solve_puzzle(task.start, meter) : solve_restated(*own, *reader, task, meter);
  };
  const auto open_oracle = [file = table](const Task& task, Meter& meter, ramify::Result& result) -> chance::Oracle {
    if (file) {
      file->table.describe(result);
      return [file](const Key& position) { return table::worth_in(file->table, position); };
    }
    const auto own = std::make_shared<chance::Solver>(task, meter);
    own->describe(result);
    return [own](const Key& position) { return own->worth(position); };
  };
  return {static_cast<const Task&>(*this), notation, open_solver, solve, open_oracle};
}

std::unique_lock<std::mutex> Instance::lock_table() const {
  return table ? std::unique_lock(table->reading) : std::unique_lock<std::mutex>();
}

std::optional<Progress::Reading> Progress::read() const {
  const std::scoped_lock lock(mutex_);
  if (meter_ == nullptr) return std::nullopt;
  return Reading{meter_->activity(), meter_->depth(), meter_->positions(), meter_->held_bytes(), meter_->seconds()};
}

Watched::Watched(Progress* progress, const Meter& meter) {
  if (progress == nullptr) return;
  const std::scoped_lock lock(progress->mutex_);
  if (progress->meter_ != nullptr) return;
  progress->meter_ = &meter;
  progress_ = progress;
}

Watched::~Watched() {
  if (progress_ == nullptr) return;
  const std::scoped_lock lock(progress_->mutex_);
  progress_->meter_ = nullptr;
}

std::optional<Limit> Result::limit() const {
  if (status != Status::stopped) return std::nullopt;
  // A reason may go on to say what is known so far.
  for (const Limit limit : {Limit::time, Limit::memory, Limit::depth, Limit::request}) {
    if (reason.starts_with(detail::Stopped(limit).what())) return limit;
  }
  return std::nullopt;
}

void sample_hints(const Instance& problem, rules::Testing testing) {
  if (!problem.hints || problem.table) return;
  rules::test_hints(*problem.program, problem.start, testing, Meter({.threads = 1}));
}

void run(Result& result, const Request& request, const Work& work) {
  const Instance problem = result.problem.instance().asked(request);
  explaining_faults(problem, [&] {
    const auto lock = problem.lock_table();
    Meter meter(request.budget);
    const Watched watched(request.progress, meter);
    // Work that ends by itself keeps its own figures, which may count more than this meter saw.
    ramify::Result spent;
    detail::run_metered(spent, meter, [&] {
      work(problem, meter);
      spent.status = Status::solved;
    });
    if (spent.status == Status::solved) return;
    spent.stats.algorithm = result.stats.algorithm;
    spent.stats.why = result.stats.why;
    spent.assumes = result.assumes;
    take_over(result, spent);
  });
}

}  // namespace ramify::api
