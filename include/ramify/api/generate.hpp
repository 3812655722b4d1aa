// Invents levels for a puzzle whose level is a picture.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/api/api.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::api {

/// Only the budget's time ends a search for levels that do not exist.
struct GenerateRequest : Request {
  std::string vary;                         ///< The characters that move. Empty: all, but for a border.
  std::optional<std::uint64_t> min_length;  ///< Default: the example's own, or 1 if there is a `max_length`.
  std::optional<std::uint64_t> max_length;
  std::size_t count = 10;
  bool unique = false;  ///< Each has only one shortest solution.
  std::uint64_t seed = 1;
};

struct GeneratedLevel {
  std::string picture;
  std::uint64_t length = 0;  ///< Of its shortest solution, which is proved.
};

/// `problem` is the example. If it is stopped, it has the levels that were found by then.
struct Generated : Result {
  using Result::Result;

  std::vector<GeneratedLevel> levels;  ///< The easiest first.
  std::string pack;                    ///< The same, as `Rules::split` reads them.
  std::size_t other_starts = 0;        ///< Where levels are rare: how many are only another start in the space of one.
  std::uint64_t tried = 0;
  std::uint64_t longest = 0;  ///< Among those that were tried.
};

/// Without an example, the rules' own level is it. A seed and one thread give the same levels.
Generated generate(const Rules& rules, std::optional<std::string_view> example, const GenerateRequest& request = {});

std::string to_json(const Generated& generated);

}  // namespace ramify::api
