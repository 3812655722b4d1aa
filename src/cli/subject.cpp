#include "cli/subject.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "table/same_rules.hpp"

namespace ramify::cli {
namespace {

/// A table carries its parameters, so a MODEL with the same text need not repeat them. Any other keeps its own start.
void adopt_model(TableProblem& problem, const std::string& path, const Arguments& arguments) {
  const std::string model = *arguments.text("MODEL");
  if (!arguments.has("--set") && catalog::open(model).source.text == problem.program->source().text) return;
  const Problem own = load_problem(arguments);
  if (!table::has_same_rules(own.program->model(), problem.program->model())) {
    throw InputError(
        fmt::format("{} is a table of {}, whose rules are not those of {}; give the table in place of the model", path,
                    problem.program->name(), quote(model)));
  }
  problem.start = own.start;
}

}  // namespace

std::vector<Option> subject_options() {
  const std::vector<Option> table{
      {"--table", "FILE", "Take the answers from a table file, which may also be the MODEL"}};
  std::vector<Option> options = model_options() + table + budget_options() + search_options();
  for (Option& option : options) option.required = false;
  return options;
}

TableProblem load_model_or_table(const Arguments& arguments) {
  const auto model = arguments.text("MODEL");
  const auto path = arguments.text("--table");
  if (!model && !path) throw InputError("give a MODEL: a name from the catalog, or a file; see --help");
  if (!path && !table::is_table_file(*model)) return {load_problem(arguments), nullptr};
  TableProblem problem = open_table(path ? *path : *model, arguments);
  if (model && path) {
    adopt_model(problem, *path, arguments);
  } else if (arguments.has("--set")) {
    throw InputError("--set cannot change the rules of a table");
  }
  problem.table->value(problem.start);  // Refuses a start that the table does not hold.
  return problem;
}

explore::Subject subject_of(const TableProblem& problem) {
  const auto open_solver = [solver = problem.solver, table = problem.table](const Task& task, Meter& meter,
                                                                            Stats& stats) {
    return table ? table : std::shared_ptr<detail::GameSolver>(solver->solver(task, meter, stats));
  };
  const auto solve = [solver = problem.solver, table = problem.table](const Task& task, Meter& meter) {
    return table ? table->solve_puzzle(task.start, meter) : solver->solve_puzzle(task, meter);
  };
  return {static_cast<const Task&>(problem), problem.notation, open_solver, solve};
}

}  // namespace ramify::cli
