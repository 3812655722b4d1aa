// Reads the command line and runs its verb. The only file that includes CLI11, which is slow to compile.
#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <functional>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "cli/process.hpp"
#include "cli/ranks.hpp"
#include "cli/report.hpp"
#include "cli/verb.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// Put before a value that starts with a dash or a bracket, which CLI11 would take for an option or a list.
constexpr char shield = '\x01';

std::vector<Option> options_of(const Verb& verb) {
  if (!verb.subverbs.empty()) return {};
  return verb.options + std::vector<Option>{{"--json", "", "Print the result as JSON"}};
}

void declare(CLI::App& app, const Verb& verb) {
  for (const Option& option : options_of(verb)) {
    if (option.is_flag()) {
      app.add_flag(option.name)->description(option.help);
      continue;
    }
    app.add_option(option.name)
        ->description(option.help)
        ->type_name(option.value)
        ->required(option.required)
        ->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw);
  }
  if (!verb.examples.empty()) app.footer("Examples:\n  " + join(verb.examples, "\n  "));
  app.allow_extras();
  app.require_subcommand(0, 1);
  for (const Verb& subverb : verb.subverbs) declare(*app.add_subcommand(subverb.name, subverb.summary), subverb);
}

bool has_short_option(const Verb& verb, const std::string& word) {
  return std::ranges::any_of(verb.options, [&](const Option& option) { return option.name.starts_with(word + ','); }) ||
         std::ranges::any_of(verb.subverbs, [&](const Verb& subverb) { return has_short_option(subverb, word); });
}

/// `-oFILE`. A picture or an expression may start with -o too, so the name must end in an extension.
bool joins_output(const Verb& root, const std::string& verb, const std::string& word) {
  const auto found = std::ranges::find(root.subverbs, verb, &Verb::name);
  const std::string extension = lower_case(word.substr(std::min(word.size(), word.rfind('.'))));
  return word.starts_with("-o") && found != root.subverbs.end() && has_short_option(*found, "-o") &&
         extension.size() > 2 && std::ranges::all_of(extension.substr(1), is_letter) &&
         extension.find_first_not_of(".ox") != std::string::npos;
}

/// Reversed, as CLI11 wants them.
std::vector<std::string> shielded(const Verb& root, const std::vector<std::string>& words) {
  std::vector<std::string> out;
  for (const std::string& word : words) {
    const bool is_long =
        word.starts_with("--") && (word.size() == 2 || std::isalpha(static_cast<unsigned char>(word[2])) != 0);
    const bool is_option = is_long || word == "-h" || has_short_option(root, word);
    const bool is_plain = !word.empty() && !word.starts_with('-') && !word.starts_with('[') && word != "++";
    if (const std::size_t equals = word.find('='); is_long && equals != std::string::npos) {
      out.push_back(word.substr(0, equals + 1) + shield + word.substr(equals + 1));
    } else if (joins_output(root, words[0], word)) {
      out.insert(out.end(), {"-o", shield + word.substr(word[2] == '=' ? 3 : 2)});
    } else {
      out.push_back(is_option || is_plain ? word : shield + word);
    }
  }
  std::ranges::reverse(out);
  return out;
}

std::string unshielded(const std::string& word) { return word.starts_with(shield) ? word.substr(1) : word; }

/// For a flag that is given a value, as in `--fold=false`. None if it is neither yes nor no.
std::optional<bool> truth_of(std::string_view value) {
  const std::string word = lower_case(value);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

/// Whether the value is a path, or holds one after an @.
bool holds_path(const Option& option, const std::string& value) {
  if (option.name == "MODEL" || option.name == "FILE" || option.name == "--file") return true;
  if (option.name == "--sweep") return value.find('@') != std::string::npos;
  if (option.name == "--set") return names_file(value.substr(value.find('=') + 1));
  return option.value == "FILE" || option.value == "DIR" || names_file(value);
}

Arguments arguments_of(const CLI::App& app, const Verb& verb) {
  Arguments arguments;
  for (const Option& option : options_of(verb)) {
    std::vector<std::string> values = app.get_option(option.last_name())->results();
    for (std::string& value : values) {
      value = unshielded(value);
      if (!holds_path(option, value)) value = decode_text(value);
      if (option.is_flag() && !truth_of(value))
        throw InputError(option.name + " is a flag: it takes no value, or true or false, not " + quote(value));
    }
    if (!values.empty() && (!option.is_flag() || *truth_of(values.back())))
      arguments.set(option.last_name(), std::move(values));
  }
  return arguments;
}

void reject_extras(const CLI::App& app, const Verb& verb) {
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    const std::string word = unshielded(extra);
    std::vector<std::string> known;
    if (word.starts_with("--")) {
      for (const Option& option : options_of(verb)) known.push_back(option.last_name());
      const std::string name = word.substr(0, word.find('='));
      throw InputError(verb.name + " has no option " + quote(name) + did_you_mean(name, known));
    }
    if (verb.subverbs.empty()) {
      throw InputError("unexpected argument " + quote(word) + "; put a value that has spaces in quotes");
    }
    for (const Verb& subverb : verb.subverbs) known.push_back(subverb.name);
    const std::string hint = did_you_mean(word, known);
    throw InputError("unknown verb " + quote(word) + (hint.empty() ? "; use one of " + join(known, ", ") : hint));
  }
}

Exit dispatch(const CLI::App& app, const Verb& verb) {
  reject_extras(app, verb);
  for (const Verb& subverb : verb.subverbs) {
    if (app.got_subcommand(subverb.name)) return dispatch(*app.get_subcommand(subverb.name), subverb);
  }
  if (!verb.subverbs.empty()) {
    std::fputs(app.help().c_str(), stderr);
    return Exit::bad_input;
  }
  Arguments arguments = arguments_of(app, verb);
  const Exit exit = takes_part(verb, arguments) ? verb.run(arguments) : Exit::solved;
  flush_output();
  return exit;
}

Exit parse_and_run(const std::vector<std::string>& words) {
  const Verb root{.name = "ramify",
                  .summary = "Ramify solves puzzles and two-player games from their rules.",
                  .examples = {"ramify list", "ramify solve jugs 3,5 --set target=4", "ramify solve nim 1,3,5,7 --each",
                               "ramify solve --help"},
                  .options = {},
                  .run = {},
                  .subverbs = all_verbs()};
  CLI::App app(root.summary, root.name);
  app.set_version_flag("--version", "ramify " RAMIFY_VERSION);
  app.get_formatter()->label("SUBCOMMAND", "VERB");
  app.group("Verbs");
  declare(app, root);
  try {
    app.parse(shielded(root, words));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::solved;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see --help");
  }
  return dispatch(app, root);
}

/// Reports what `work` throws.
Exit reporting(const std::vector<std::string>& words, const std::function<Exit()>& work) {
  try {
    return work();
  } catch (...) {
    Arguments arguments;
    bool json = false;
    for (const std::string& word : words) {
      if (word == "--json" || word.starts_with("--json=")) json = word == "--json" || truth_of(word.substr(7)) == true;
    }
    if (json) arguments.set("--json", {"true"});
    return print(report_of_exception(), arguments);
  }
}

Exit run(const std::vector<std::string>& words) {
  return run_guarded(
      [&] { return reporting(words, [&] { return run_on_ranks([&] { return parse_and_run(words); }); }); },
      [&] { return reporting(words, []() -> Exit { throw std::bad_alloc(); }); });
}

}  // namespace

int run_command(const std::vector<std::string>& words) {
  try {
    return static_cast<int>(run(words));
  } catch (...) {
    return static_cast<int>(Exit::machine_failed);  // Even the error could not be written.
  }
}

}  // namespace ramify::cli
