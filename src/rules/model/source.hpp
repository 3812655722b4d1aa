// A rules file's text, and errors that point into it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ramify::rules {

struct Syntax;

struct Source {
  /// Shared by copies, so that a pack's levels parse their rules once: see `syntax_of`.
  struct Parsed {
    std::mutex mutex;
    std::shared_ptr<const Syntax> syntax;
  };

  std::string name;  ///< For messages.
  std::string text;
  std::shared_ptr<Parsed> parsed = std::make_shared<Parsed>();
  /// What the file calls the things that its notation knows by other names.
  // NOLINTNEXTLINE(readability-redundant-member-init): lets callers omit it unwarned
  std::map<std::string, std::string, std::less<>> renamed = {};

  std::string own_name(std::string_view known_as) const {
    const auto found = renamed.find(known_as);
    return found == renamed.end() ? std::string(known_as) : found->second;
  }
};

/// A span of the source, in bytes.
struct Place {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Something wrong with the rules. Whoever knows the place adds it, and `Program` adds the source.
class Fault : public std::runtime_error {
 public:
  explicit Fault(const std::string& message, std::optional<Place> where = std::nullopt)
      : std::runtime_error(message), place(where) {}

  std::optional<Place> place;
};

std::size_t line_of(const Source& source, Place place);
std::string_view text_of(const Source& source, Place place);
/// `file:line:column: error: cause`, then the line with the place underlined.
std::string describe(const Source& source, const Fault& fault);

}  // namespace ramify::rules
