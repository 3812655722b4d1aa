#include "api/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "draw/drawing.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::api {
namespace {

using Units = std::vector<std::pair<std::string_view, double>>;

/// A positive number and its unit, such as `1.5G`.
std::optional<double> read_quantity(const Arguments& arguments, const std::string& option, const Units& units,
                                    std::string_view examples) {
  const auto given = arguments.text(option);
  if (!given) return std::nullopt;
  const std::string text = lower_case(trim(*given));
  double number = 0;
  const std::size_t end = text.find_last_of("0123456789.") + 1;
  std::istringstream digits(text.substr(0, end));
  digits.imbue(std::locale::classic());
  const bool is_number = digits >> number && digits.eof();
  const auto unit = std::ranges::find(units, trim(std::string_view(text).substr(end)), &Units::value_type::first);
  if (!is_number || unit == units.end() || !std::isfinite(number) || number <= 0) {
    throw InputError(fmt::format("{} needs an amount such as {}, not {}", option, examples, quote(*given)));
  }
  return std::min(number * unit->second, 1e18);
}

Budget read_budget(const Arguments& arguments) {
  const Units bytes{{"", 1},         {"b", 1},       {"k", 0x1p10},   {"kb", 0x1p10}, {"kib", 0x1p10},
                    {"m", 0x1p20},   {"mb", 0x1p20}, {"mib", 0x1p20}, {"g", 0x1p30},  {"gb", 0x1p30},
                    {"gib", 0x1p30}, {"t", 0x1p40},  {"tb", 0x1p40},  {"tib", 0x1p40}};
  const Units seconds{{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  Budget budget;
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

/// `30`, `30..`, `..40` or `30..40`.
void read_lengths(std::string_view range, GenerateRequest& request) {
  const auto bound = [&](std::string_view text) -> std::optional<std::uint64_t> {
    if (trim(text).empty() && trim(range).size() > 2) return std::nullopt;
    const std::optional<std::int64_t> number = parse_integer(trim(text));
    if (!number || *number < 1)
      throw InputError("--length needs a number of moves or a range, such as 30, 30.. or 30..40, not " + quote(range));
    return *number;
  };
  const std::size_t dots = range.find("..");
  request.min_length = bound(range.substr(0, dots));
  request.max_length = dots == std::string_view::npos ? request.min_length : bound(range.substr(dots + 2));
}

}  // namespace

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return values_.at(name).back();
}

std::optional<std::uint64_t> Arguments::number(const std::string& name, std::uint64_t least, std::uint64_t most) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const std::int64_t number = parse_integer(trim(*given)).value_or(-1);
  if (number < 0 || static_cast<std::uint64_t>(number) < least || static_cast<std::uint64_t>(number) > most) {
    const std::string range =
        most == INT64_MAX ? fmt::format("{} or more", least) : fmt::format("{} to {}", least, most);
    throw InputError(fmt::format("{} needs a whole number, {}, not {}", name, range, quote(*given)));
  }
  return number;
}

std::optional<std::size_t> Arguments::choice(const std::string& name, const std::vector<std::string>& choices) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto found = std::ranges::find(choices, *given);
  if (found == choices.end()) {
    throw InputError(fmt::format("{} is one of {}, not {}{}", name, join(choices, ", "), quote(*given),
                                 did_you_mean(*given, choices)));
  }
  return found - choices.begin();
}

Arguments arguments_from(const Json& options, const std::vector<std::string>& known) {
  Arguments arguments;
  for (const auto& option : options.items()) {
    if (std::ranges::find(known, option.key()) == known.end()) {
      const std::string hint = did_you_mean(option.key(), known);
      throw InputError("there is no option " + quote(option.key()) +
                       (hint.empty() ? "; use one of " + join(known, ", ") : hint));
    }
    const Json& value = option.value();
    if (value.is_null() || value == false) continue;
    std::string name = "--" + option.key();
    std::ranges::replace(name, '_', '-');
    arguments.set(name, {value.is_string() ? value.get<std::string>() : dump(value)});
  }
  return arguments;
}

Config read_config(const Arguments& arguments) {
  const auto engine = arguments.choice("--engine", {"auto", "interpreter", "native", "vm"});
  return {.engine = static_cast<Engine>(engine.value_or(0)), .hints = !arguments.has("--no-hints")};
}

Request read_request(const Arguments& arguments) {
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
          nullptr,
          arguments.has("--unique"),
          arguments.text("--proof")};
}

TreeRequest read_tree_request(const Arguments& arguments, const Request& request) {
  return {request,
          arguments.text("--format").value_or("text"),
          arguments.has("--values"),
          arguments.has("--strategy"),
          arguments.has("--graph"),
          arguments.has("--alpha-beta")};
}

GenerateRequest read_generate_request(const Arguments& arguments, const Request& request) {
  GenerateRequest generation;
  static_cast<Request&>(generation) = request;
  generation.unique = std::exchange(generation.Request::unique, false);
  if (!request.budget.time) generation.budget.time = std::chrono::minutes(10);
  generation.vary = arguments.text("--vary").value_or("");
  if (const auto range = arguments.text("--length")) read_lengths(*range, generation);
  generation.count = arguments.number("--count", 1, 100'000).value_or(generation.count);
  generation.seed = arguments.number("--seed").value_or(generation.seed);
  return generation;
}

Leaves read_leaves(std::string text, const Arguments& arguments) {
  return {std::move(text), arguments.has("--min"),
          static_cast<std::size_t>(arguments.number("--branching", 2, figure::most_nodes).value_or(0)),
          arguments.text("--levels")};
}

}  // namespace ramify::api
