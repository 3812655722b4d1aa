// The explorer: one HTML file that holds a graph of positions, and unfolds it as a tree.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "explore/trees.hpp"

namespace ramify::explore {

struct Page {
  std::string html;
  std::size_t positions = 0;
  bool complete = false;             ///< It holds every position that can be reached.
  std::string stopped;               ///< Why some values, or the solution, are missing. Empty if none are.
  std::vector<std::string> remarks;  ///< What it holds, as the page itself states it.
};

/// When the budget ends, the page is made with whatever is known by then.
Page explorer_page(Positions& positions, Depth depth);

}  // namespace ramify::explore
