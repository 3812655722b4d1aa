#include "cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "cli/monitor.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t largest_text = std::size_t{16} << 20;

using Units = std::vector<std::pair<std::string_view, double>>;

/// A positive number and its unit, such as `1.5G`.
std::optional<double> read_quantity(const Arguments& arguments, const std::string& option, const Units& units,
                                    std::string_view examples) {
  const auto given = arguments.text(option);
  if (!given) return std::nullopt;
  const std::string text = lower_case(trim(*given));
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const auto unit = std::ranges::find(units, trim(end), &Units::value_type::first);
  if (error != std::errc() || unit == units.end() || !std::isfinite(number) || number <= 0) {
    throw InputError(fmt::format("{} needs an amount such as {}, not {}", option, examples, quote(*given)));
  }
  return std::min(number * unit->second, 1e18);
}

Budget read_budget(const Arguments& arguments) {
  const Units bytes{{"", 1},         {"b", 1},       {"k", 0x1p10},   {"kb", 0x1p10}, {"kib", 0x1p10},
                    {"m", 0x1p20},   {"mb", 0x1p20}, {"mib", 0x1p20}, {"g", 0x1p30},  {"gb", 0x1p30},
                    {"gib", 0x1p30}, {"t", 0x1p40},  {"tb", 0x1p40},  {"tib", 0x1p40}};
  const Units seconds{{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  Budget budget{.stop = interruption()};
  budget.threads = static_cast<unsigned>(arguments.number("--threads", 1, 1024).value_or(0));
  if (const auto memory = read_quantity(arguments, "--memory", bytes, "512M or 2G")) {
    // A budget above what the machine has would end in a kill, not a stop.
    budget.memory = std::min(static_cast<std::size_t>(std::ceil(*memory)), detail::machine_memory() / 10 * 9);
    // The program's own share comes off, unless the budget is too small to hold it. A work folder measures its own.
    constexpr std::size_t own = std::size_t{8} << 20;
    if (!arguments.has("--work")) budget.memory -= std::clamp(budget.memory, 3 * own, 4 * own) - (3 * own);
  }
  if (const auto time = read_quantity(arguments, "--time", seconds, "30s, 5m or 2h")) budget.time.emplace(*time);
  budget.depth = arguments.number("--depth");
  return budget;
}

}  // namespace

bool names_file(const std::string& text) {
  if (text.size() < 2 || !text.starts_with('@') || text.find_first_of("\n|") != std::string::npos) return false;
  // Slashes part the folders of a path, and also the rows of a picture, which has no word in it.
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b) && a != b; };
  std::error_code ignored;
  return text.find('/') == std::string::npos || std::ranges::adjacent_find(text, are_letters) != text.end() ||
         std::filesystem::exists(text.substr(1), ignored);
}

std::string text_or_file(const std::string& text) {
  return names_file(text) ? read_text(text.substr(1), largest_text) : decode_text(text);
}

std::vector<Option> model_options() {
  return {{"MODEL", "", "A name from the catalog, a .rules file, a PuzzleScript game or a .tws file", true},
          {"POSITION", "", "The start, in the model's notation; for a rules file, its first param"},
          {"--set", "NAME=VALUE", "Replace a parameter; @FILE reads the value from a file", false, true},
          {"--after", "MOVES", "Start after these moves"},
          {"--no-hints", "", "Use none of the rules' hints"},
          {"--engine", "NAME", "auto (default), interpreter, vm or native"}};
}

Option time_option() { return {"--time", "TIME", "Such as 30s or 5m"}; }

std::vector<Option> resource_options() {
  return {{"--threads", "N", "Default: every core"},
          {"--memory", "SIZE", "Such as 2G. Default: three quarters of what there is"},
          time_option()};
}

std::vector<Option> budget_options() {
  return resource_options() + std::vector<Option>{{"--depth", "N", "Look no more than N moves ahead"}};
}

std::vector<Option> work_options() {
  return {{"--work", "DIR", "Keep the search on disk there, with checkpoints. The same command resumes it"}};
}

std::vector<Option> search_options() {
  const std::vector<std::string> algorithms(detail::algorithm_names.begin(), detail::algorithm_names.end());
  return {{"--algorithm", "NAME", join(algorithms, ", ")},
          {"--seen", "WHAT", "What dfs remembers: auto, all, memo or none"},
          {"--any", "", "Puzzles: the first solution found, not the cheapest"},
          {"--shortest", "", "Puzzles: prove the optimum, even where the default is a quick answer"},
          {"--weak", "", "Games: the winner, without distances"}};
}

api::Request read_options(const Arguments& arguments) {
  if (arguments.has("--any") && arguments.has("--shortest"))
    throw InputError("--any and --shortest exclude each other");
  const std::vector<std::string> algorithms(detail::algorithm_names.begin(), detail::algorithm_names.end());
  Options options{.algorithm = static_cast<Algorithm>(arguments.choice("--algorithm", algorithms).value_or(0)),
                  .budget = read_budget(arguments),
                  .seen = static_cast<Seen>(arguments.choice("--seen", {"auto", "all", "memo", "none"}).value_or(0)),
                  .any = arguments.has("--any"),
                  .weak = arguments.has("--weak"),
                  .fold = arguments.has("--fold")};
  if (options.seen != Seen::automatic && options.algorithm == Algorithm::automatic) options.algorithm = Algorithm::dfs;
  if (options.seen != Seen::automatic && options.algorithm != Algorithm::dfs)
    throw InputError("--seen goes with --algorithm dfs");
  return {options,
          arguments.has("--shortest"),
          arguments.has("--each"),
          arguments.has("--line"),
          arguments.text("--work"),
          arguments.ranks,
          &progress(),
          false,
          arguments.text("--proof")};
}

api::Settings read_settings(const Arguments& arguments) {
  api::Settings settings;
  for (const std::string& setting : arguments.all("--set")) {
    const std::size_t equals = setting.find('=');
    const std::string name(trim(std::string_view(setting).substr(0, equals)));
    if (equals == std::string::npos || name.empty()) throw InputError("--set needs NAME=VALUE, not " + quote(setting));
    if (!settings.emplace(name, text_or_file(setting.substr(equals + 1))).second) {
      throw InputError(fmt::format("--set gives {} twice", name));
    }
  }
  return settings;
}

}  // namespace ramify::cli
