#include "explore/frames.hpp"

#include <utility>

namespace ramify::explore {

std::vector<std::string> Frames::about() const {
  std::vector<std::string> lines = notation_.explain(program_);
  for (std::string& line : program_.show(program_.start()).legend) lines.push_back(std::move(line));
  return lines;
}

}  // namespace ramify::explore
