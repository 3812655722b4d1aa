#include "cli/loading.hpp"

#include <exception>

#include "cli/report.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

api::Context context_of(const Arguments& arguments) {
  api::Config config = api::read_config(arguments);
  config.note = print_note;
  return api::Context(config);
}

}  // namespace

api::Rules load_rules(const Arguments& arguments) {
  // A run has one model, and a pipe can be read only once.
  static const api::Rules rules =
      context_of(arguments).load(arguments.text("MODEL").value_or(""), read_settings(arguments));
  return rules;
}

api::Rules open_table(const std::string& path, const Arguments& arguments) {
  if (arguments.has("--set")) throw InputError("--set cannot change the rules of a table");
  return context_of(arguments).open_table(path);
}

api::Problem bind_problem(const api::Rules& rules, const Arguments& arguments) {
  const std::string after = text_or_file(arguments.text("--after").value_or(""));
  const auto position = arguments.text("POSITION");
  if (!position) return rules.bind({}, {}, after);
  const std::string text = text_or_file(*position);
  const std::string_view first = trim(text).substr(0, trim(text).find('\n'));
  std::exception_ptr refusal;
  try {
    return rules.bind(text, {}, after);
  } catch (const InputError&) {
    if (text == *position || first == trim(text) || !looks_like_heading(first)) throw;
    refusal = std::current_exception();
  }
  try {
    api::Problem problem = rules.bind(text.substr(text.find(first) + first.size() + 1), {}, after);
    print_note(position->substr(1), quote(first) + " is read as a title");
    return problem;
  } catch (const InputError&) {
    std::rethrow_exception(refusal);
  }
}

api::Problem load_problem(const Arguments& arguments) { return bind_problem(load_rules(arguments), arguments); }

std::vector<Option> subject_options() {
  const std::vector<Option> table{
      {"--table", "FILE", "Take the answers from a table file, which may also be the MODEL"}};
  std::vector<Option> options = model_options() + table + budget_options() + search_options();
  for (Option& option : options) option.required = false;
  return options;
}

api::Problem load_model_or_table(const Arguments& arguments) {
  const auto model = arguments.text("MODEL");
  const auto path = arguments.text("--table");
  if (!model && !path) throw InputError("give a MODEL: a name from the catalog, or a file; see --help");
  if (model && path) return bind_problem(load_rules(arguments).with_table(*path), arguments);
  if (!path && !table::is_table_file(*model)) return load_problem(arguments);
  return bind_problem(open_table(path ? *path : *model, arguments), arguments);
}

}  // namespace ramify::cli
