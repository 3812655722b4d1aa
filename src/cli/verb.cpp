#include "cli/verb.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {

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

}  // namespace ramify::cli
