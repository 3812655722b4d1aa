// A verb of the command line. src/cli/verbs/NAME.cpp defines `Verb NAME_verb()`, and the build lists it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::cli {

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

/// What the user gave, by each option's last name ("--output", "MODEL"), through `decode_text`. The names of files
/// stay bytes, and a flag that is turned off is absent.
class Arguments {
 public:
  bool ranks = false;  ///< Every rank runs the verb.

  void set(const std::string& name, std::vector<std::string> values) { values_[name] = std::move(values); }

  bool has(const std::string& name) const { return values_.contains(name); }
  bool json() const { return has("--json"); }
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  /// Throws `InputError` unless the value is a whole number in [least, most].
  std::optional<std::uint64_t> number(const std::string& name, std::uint64_t least = 0,
                                      std::uint64_t most = INT64_MAX) const;
  /// The value's place among `choices`. Throws `InputError` if it is none of them.
  std::optional<std::size_t> choice(const std::string& name, const std::vector<std::string>& choices) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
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
