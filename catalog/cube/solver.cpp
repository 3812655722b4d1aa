#include "catalog/cube/solver.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "catalog/cube/iterations.hpp"

namespace ramify::cube {
namespace {

constexpr Cost always_proved = 8;
constexpr Cost longest_answer = 21;
constexpr Cost longest_second_phase = 11;
/// Every cube has a solution this short.
constexpr Cost diameter = 20;

// Nodes to spend with the smallest table: on a first try at the shortest solution, on shortening a two-phase
// solution, and before loading or building a larger table.
constexpr std::uint64_t first_try_nodes = 10'000;
constexpr std::uint64_t two_phase_nodes = 100'000;
constexpr std::uint64_t nodes_before_loading = 200'000;
constexpr std::uint64_t nodes_before_building = 4'000'000;

/// A time budget shorter than this would be spent on building a large table.
constexpr std::chrono::minutes time_to_build{3};

struct View {
  Cube cube;
  unsigned symmetry;
  bool inverted;
};

/// The cube and its inverse, about each axis, are problems with the same solutions: six, unless it is symmetric.
std::vector<View> views_of(const Cube& cube) {
  std::vector<View> views;
  std::vector<Cube> alike;
  for (unsigned symmetry = 0; symmetry < symmetry_count; symmetry += axis_symmetries) {
    for (const bool inverted : {false, true}) {
      const Cube seen = image(inverted ? inverse(cube) : cube, symmetries()[symmetry]);
      if (std::ranges::find(alike, seen) != alike.end()) continue;
      views.push_back({seen, symmetry, inverted});
      for (unsigned i = 0; i < axis_symmetries; ++i) alike.push_back(image(seen, symmetries()[i]));
    }
  }
  return views;
}

}  // namespace

void Solver::run(bool shortest) {
  const CachedTable coordinates = cached_coordinates(meter_);
  const AxisTable small(*coordinates.data<Coordinates>(), AxisTable::sizes.front(), meter_);
  prove(small, {first_try_nodes, always_proved});
  if (!moves_) solve_in_two_phases(small);
  if (moves_ && moves_->size() > meter_.depth_limit()) moves_.reset();
  if (moves_ && !shortest) return;

  const unsigned size = best_table_size();
  prove(small, {CachedTable::is_ready(AxisTable::recipe(size)) ? nodes_before_loading : nodes_before_building});
  if (is_optimal()) return;
  if (std::cmp_greater(at_least(), meter_.depth_limit())) throw detail::Stopped(detail::Limit::depth);
  if (size == AxisTable::sizes.front()) {
    prove(small, {});
  } else {
    prove(AxisTable(small.coordinates(), size, meter_), {});
  }
}

void Solver::prove(const AxisTable& table, detail::Patience patience) {
  if (moves_) patience.known = std::ssize(*moves_);
  if (auto shortest = proof_.run(*whole_iteration(cube_, table), patience)) moves_ = std::move(shortest);
}

void Solver::solve_in_two_phases(const AxisTable& table) {
  const std::vector<View> views = views_of(cube_);
  std::vector<std::unique_ptr<detail::FirstPhase>> phases;
  phases.reserve(views.size());
  for (const View& view : views) phases.push_back(settling_iteration(view.cube, table));
  const Cost at_most = meter_.depth_limit() <= diameter ? diameter : longest_answer;
  auto found = detail::TwoPhase(meter_, {at_most, at_least(), longest_second_phase, two_phase_nodes}).run(phases);
  if (!found) return;
  const View& view = views[found->view];
  const auto& images = table.coordinates().move_image[view.symmetry];
  for (unsigned& move : found->moves) move = static_cast<unsigned>(std::ranges::find(images, move) - images.begin());
  if (view.inverted) {
    std::ranges::reverse(found->moves);
    std::ranges::transform(found->moves, found->moves.begin(), undoing);
  }
  moves_ = std::move(found->moves);
}

unsigned Solver::best_table_size() const {
  const bool may_build = meter_.budget().time.value_or(time_to_build) >= time_to_build;
  unsigned best = AxisTable::sizes.front();
  for (const unsigned size : AxisTable::sizes) {
    if (AxisTable::bytes_to_build(size) > meter_.free_bytes()) break;
    if (may_build || CachedTable::is_ready(AxisTable::recipe(size))) best = size;
  }
  return best;
}

}  // namespace ramify::cube
