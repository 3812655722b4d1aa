#include "cli/subject.hpp"

namespace ramify::cli {

std::vector<Option> subject_options() { return model_options() + budget_options() + search_options(); }

explore::Subject subject_of(const Problem& problem, const Arguments& /*arguments*/) {
  const auto search = [entry = problem.entry](const Task& task, Meter& meter, Stats& stats) {
    return entry->oracle(task, meter, stats);
  };
  return {static_cast<const Task&>(problem), problem.entry, search};
}

}  // namespace ramify::cli
