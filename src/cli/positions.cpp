#include "cli/positions.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "cli/monitor.hpp"
#include "cli/sheet.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t largest_file = std::size_t{256} << 20;

/// A file for the first parameter is a pack, and each of its levels is a value.
void add_file(const api::Rules& rules, const std::string& value, api::Batch& batch) {
  const std::string name = decode_text(value);
  const std::vector<std::string> parameters = rules.parameters();
  if (parameters.empty() || parameters[0] != batch.parameter) {
    batch.values.push_back({name, text_or_file(value)});
    return;
  }
  const std::vector<api::LevelText> levels = rules.split(text_or_file(value), value.substr(1));
  for (const api::LevelText& level : levels)
    batch.values.push_back({levels.size() == 1 ? name : name + ':' + std::to_string(level.line), level.text});
}

void read_sweep(const api::Rules& rules, const std::string& sweep, const Arguments& arguments, api::Batch& batch) {
  const auto name_in = [](std::string_view setting) {
    return std::string(trim(decode_text(setting.substr(0, setting.find('=')))));
  };
  const std::string usage = "--sweep needs NAME=1..6 or NAME=a,b,c, not " + quote(sweep);
  batch.parameter = name_in(sweep);
  if (batch.parameter.empty() || sweep.find('=') == std::string::npos) throw InputError(usage);
  for (const std::string& setting : arguments.all("--set")) {
    if (name_in(setting) == batch.parameter) throw InputError("--set and --sweep both give " + batch.parameter);
  }
  for (const std::string& value : api::sweep_values(sweep.substr(sweep.find('=') + 1))) {
    if (value.empty()) throw InputError(usage);
    names_file(value) ? add_file(rules, value, batch)
                      : batch.values.push_back({decode_text(value), decode_text(value)});
  }
}

/// Whether the model's file holds levels, and none is picked.
bool is_own_pack(const Arguments& arguments) {
  const auto picks_level = [](const std::string& setting) { return trim(setting).starts_with("level"); };
  return arguments.has("MODEL") && !arguments.has("POSITION") &&
         std::ranges::none_of(arguments.all("--set"), picks_level) &&
         std::ranges::none_of(arguments.all("--sweep"), picks_level) && !load_rules(arguments).levels().empty();
}

api::Batch read_batch(const api::Rules& rules, const Arguments& arguments) {
  api::Batch batch;
  batch.after = text_or_file(arguments.text("--after").value_or(""));
  if (const auto sweep = arguments.text("--sweep")) read_sweep(rules, *sweep, arguments, batch);
  const auto position = arguments.text("POSITION");
  if (const auto file = arguments.text("--file")) {
    if (position) throw InputError("give a POSITION or --file, not both");
    batch.file = *file;
    batch.levels = rules.split(read_bytes(*file, largest_file), *file);
  } else if (position) {
    batch.levels.push_back({"", 0, text_or_file(*position)});
  } else if (is_own_pack(arguments)) {
    batch.file = *arguments.text("MODEL");
    batch.levels = rules.levels();
  }
  return batch;
}

Exit for_each_row(const api::Rules& rules, const Arguments& arguments, const api::Request& request, const Question& ask,
                  const Tabulation& tabulation) {
  if (arguments.has("--csv") && arguments.json()) throw InputError("--csv and --json exclude each other");
  if (arguments.has("--sweep") && arguments.has("--work"))
    throw InputError("--work cannot be used: --sweep makes many searches");
  const api::Batch batch = read_batch(rules, arguments);
  Sheet sheet(batch, arguments, tabulation.columns);
  const auto answer = [&](const api::Row& row, const std::function<api::Problem()>& bind, const api::Request& share) {
    const auto report = std::make_shared<Report>();
    try {
      *report = ask(bind(), share);
    } catch (...) {
      *report = report_of_exception();
      if (!report->error.empty()) report->error = row.place(batch.file) + report->error;
    }
    return api::RowDone{report->out_of_memory, [&, row, report] {
                          if (tabulation.collect) tabulation.collect(row, *report);
                          sheet.add(row, *report);
                        }};
  };
  // One for all the rows, so that a signal between two searches does not lose those that are done.
  watched([&] { api::run_batch(rules, batch, request, answer); });
  return sheet.finish();
}

}  // namespace

std::vector<Option> file_options() {
  return {{"--file", "FILE", "Many positions, one a line, or a level pack; - is standard input"},
          {"--sweep", "NAME=1..6", "Once for each value of a parameter: a range, or a list such as a,b,@FILE"},
          {"--csv", "", "Print the table as CSV"}};
}

bool is_batch(const Arguments& arguments) {
  return arguments.has("--file") || arguments.has("--sweep") || arguments.has("--csv") || is_own_pack(arguments);
}

Exit for_each_position(const api::Rules& rules, const Arguments& arguments, const Question& ask,
                       const Tabulation& tabulation) {
  const api::Request request = read_options(arguments);
  if (is_batch(arguments)) return for_each_row(rules, arguments, request, ask, tabulation);
  const api::Problem problem = bind_problem(rules, arguments);
  return print(watched([&] { return ask(problem, request); }), arguments);
}

}  // namespace ramify::cli
