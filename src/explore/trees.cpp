// What all kinds of tree share.
#include "explore/trees.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::explore {

figure::Drawing blank_drawing(const Positions& positions) {
  figure::Drawing drawing;
  drawing.title = positions.model().title();
  if (positions.model().is_game()) drawing.players = {player_name(0), player_name(1)};
  if (const auto legend = positions.model().legend(); !legend.empty()) drawing.key.push_back(join(legend, ", ") + '.');
  return drawing;
}

void report_cut(figure::Drawing& drawing, Depth asked, std::uint64_t fits) {
  const std::string limit = counted(figure::most_nodes, "node") +
                            (drawing.is_graph ? " and " + counted(most_graph_edges, "move") : std::string());
  if (asked) {
    throw InputError(
        fmt::format("at depth {} the picture would pass the limit of {}; --depth {} fits", *asked, limit, fits));
  }
  drawing.remarks.push_back(fmt::format("Cut at depth {}, to fit the limit of {}.", with_commas(fits), limit));
}

}  // namespace ramify::explore
