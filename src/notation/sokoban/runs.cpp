#include "notation/sokoban/runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::sokoban {

std::string expand_runs(std::string_view text, std::size_t most) {
  struct Group {
    std::size_t start;
    std::size_t times;
  };
  const auto refuse = [&](std::string_view cause) { return InputError(fmt::format("in {}, {}", quote(text), cause)); };
  std::string expanded;
  const auto repeat = [&](Group group) {
    const std::size_t length = expanded.size() - group.start;
    if (group.times == 0) throw refuse("a run has length 0");
    if (group.start + (length * group.times) > most) {
      throw refuse(fmt::format("the runs pass the limit of {}", counted(most, "character")));
    }
    for (std::size_t at = 0; at < length * (group.times - 1); ++at) expanded += expanded[group.start + at];
  };
  std::vector<Group> open;
  std::optional<std::size_t> count;
  for (const std::string_view symbol : characters(text)) {
    if (symbol[0] >= '0' && symbol[0] <= '9') {
      count = std::min(most + 1, (10 * count.value_or(0)) + static_cast<std::size_t>(symbol[0] - '0'));
    } else if (symbol == ")") {
      if (count) break;
      if (open.empty()) throw refuse("a ')' has no '('");
      repeat(open.back());
      open.pop_back();
    } else if (const Group group{expanded.size(), std::exchange(count, {}).value_or(1)}; symbol == "(") {
      open.push_back(group);
    } else {
      expanded += symbol;
      repeat(group);
    }
  }
  if (count) throw refuse("a count has nothing to repeat");
  if (!open.empty()) throw refuse("a '(' has no ')'");
  return expanded;
}

}  // namespace ramify::sokoban
