// A verb of the command line. src/cli/verbs/NAME.cpp defines `Verb NAME_verb()`, and the build lists it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "api/arguments.hpp"

namespace ramify::cli {

using api::Arguments;

/// In rising order of trouble: a run over many positions exits with the highest.
enum class Exit : std::uint8_t { solved, unsolvable, bad_input, stopped, machine_failed };

struct Option {
  std::string name;   ///< "--depth", "-o,--output", or "MODEL" for a positional one.
  std::string value;  ///< What help calls its value. Empty for a flag or a positional option.
  std::string help;
  bool required = false;
  bool repeats = false;

  bool is_flag() const { return name.starts_with('-') && value.empty(); }
  /// "--output" of "-o,--output".
  std::string last_name() const { return name.substr(name.rfind(',') + 1); }
};

struct Verb {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  ///< Whole commands, starting with "ramify".
  std::vector<Option> options;        ///< `--json` is added to them.
  std::function<Exit(const Arguments&)> run;
  std::vector<Verb> subverbs = {};  // NOLINT(readability-redundant-member-init): lets verbs omit it unwarned
};

std::vector<Verb> all_verbs();

inline std::vector<Option> operator+(std::vector<Option> options, const std::vector<Option>& more) {
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

}  // namespace ramify::cli
