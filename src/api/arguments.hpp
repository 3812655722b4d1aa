// Options as a user gives them, on the command line or through a binding, and the requests that they make.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <ramify/api/generate.hpp>
#include <string>
#include <utility>
#include <vector>

#include "api/record.hpp"

namespace ramify::api {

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

/// From an object such as {"time": "10s", "alpha_beta": true, "depth": 3}, where null and false are absent. Throws
/// `InputError` for a name that is not `known`.
Arguments arguments_from(const Json& options, const std::vector<std::string>& known);

/// These read whichever of their options are there. The stop token, the progress and the notes are the caller's to set.
Config read_config(const Arguments& arguments);
Request read_request(const Arguments& arguments);
/// These add to what `read_request` gave.
TreeRequest read_tree_request(const Arguments& arguments, const Request& request);
GenerateRequest read_generate_request(const Arguments& arguments, const Request& request);
Leaves read_leaves(std::string text, const Arguments& arguments);

}  // namespace ramify::api
