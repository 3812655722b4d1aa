#include <fmt/format.h>

#include <filesystem>

#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/report.hpp"
#include "generate/record.hpp"
#include "support/atomic_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// Of a pack, its first level.
std::optional<std::string> read_example(const api::Rules& rules, const Arguments& arguments) {
  std::optional<std::string> given = arguments.text("EXAMPLE");
  if (!given || !names_file(*given)) return given;
  return rules.split(text_or_file(*given), given->substr(1))[0].text;
}

Exit run_generate(const Arguments& arguments) {
  const api::GenerateRequest request = api::read_generate_request(arguments, read_options(arguments));
  const api::Rules rules = load_rules(arguments);
  const std::optional<std::string> file = arguments.text("--output");
  if (std::error_code ignored;
      file && std::filesystem::equivalent(*file, arguments.text("MODEL").value_or(""), ignored))
    throw InputError(fmt::format("-o would replace the model {} with levels alone; name another file", quote(*file)));
  if (file) const AtomicFile trial(*file);
  const std::optional<std::string> example = read_example(rules, arguments);
  const api::Generated generated = watched([&] { return api::generate(rules, example, request); });
  if (file) write_atomically(*file, generated.pack);

  Report report = report_of(generated, api::record_of(generated));
  report.json["file"] = api::or_null(file);
  std::string summary = generated.status == Status::stopped ? fmt::format("Stopped: {}. ", generated.reason) : "";
  summary += fmt::format("Made {}", counted(generated.levels.size(), "level"));
  if (!generated.levels.empty()) {
    const std::uint64_t easiest = generated.levels.front().length;
    const std::uint64_t hardest = generated.levels.back().length;
    summary += fmt::format(" of {}{}, proved shortest", easiest == hardest ? "" : fmt::format("{} to ", easiest),
                           counted(hardest, "move"));
  }
  if (generated.other_starts > 0)
    summary += fmt::format(". Such levels are rare, so {} only another start of one",
                           counted(generated.other_starts, "is", "are"));
  summary += fmt::format(". {} tried, in {:.1f} s; the longest takes {}.", counted(generated.tried, "was", "were"),
                         generated.stats.seconds, counted(generated.longest, "move"));
  report.text = file ? fmt::format("{}\nWrote {}.\n", summary, *file) : generated.pack;
  if (!file && !arguments.json()) print_note("ramify", summary);
  return print(report, arguments);
}

}  // namespace

Verb generate_verb() {
  std::vector<Option> options = model_options();
  std::erase_if(options, [](const Option& option) { return option.name == "--after"; });
  options[1] = {"EXAMPLE", "", "A level, or @FILE for the first of a pack. Default: the model's own"};
  return {.name = "generate",
          .summary = "Invent levels like an example, with proved shortest solutions",
          .examples = {"ramify generate rushhour --length 15.. --count 3",
                       "ramify generate game.txt 2 --vary '*o' --length 20..40 --unique -o levels.txt"},
          .options =
              options +
              std::vector<Option>{{"--vary", "CHARS", "The characters that move. Default: all but a border"},
                                  {"--length", "RANGE",
                                   "Of the shortest solution, such as 30.. or 30..40. Default: the example's or more"},
                                  {"--count", "N", "How many levels. Default: 10"},
                                  {"--unique", "", "Each has only one shortest solution"},
                                  {"--seed", "N", "With --threads 1, a seed gives the same levels"},
                                  {"-o,--output", "FILE", "Write the pack there, and not to standard output"}} +
              resource_options(),
          .run = run_generate};
}

}  // namespace ramify::cli
