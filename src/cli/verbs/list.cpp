#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "cli/report.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

void describe_model(const std::string& name, Report& report) {
  const rules::Program program(catalog::open(name).source);
  const char* kind = program.is_game() ? "game" : "puzzle";
  Json parameters = Json::array();
  std::vector<std::string> defaults;
  for (const rules::Setting& setting : program.settings()) {
    parameters.push_back({{"name", setting.name}, {"default", setting.value}});
    const bool is_long = setting.value.size() > 30 || setting.value.find('\n') != std::string::npos;
    defaults.push_back(setting.name + '=' + (is_long ? "..." : setting.value));
  }
  report.json["models"].push_back(
      {{"name", name}, {"kind", kind}, {"description", program.description()}, {"parameters", parameters}});
  report.text += fmt::format("{} ({})\n", name, kind);
  for (const std::string_view line : split_lines(program.description())) report.text += fmt::format("    {}\n", line);
  if (!defaults.empty()) report.text += fmt::format("    Parameters: {}\n", join(defaults, " "));
}

Exit list(const Arguments& arguments) {
  Report report;
  const auto model = arguments.text("MODEL");
  for (const std::string& name : model ? std::vector{*model} : catalog::names()) describe_model(name, report);
  if (model) {
    report.json["rules"] = report.text = catalog::open(*model).source.text;
  }
  return print(report, arguments);
}

}  // namespace

Verb list_verb() {
  return {.name = "list",
          .summary = "The catalog, with descriptions and parameters",
          .examples = {"ramify list", "ramify list nim > my.rules"},
          .options = {{"MODEL", "", "Print this model's rules file instead"}},
          .run = list};
}

}  // namespace ramify::cli
