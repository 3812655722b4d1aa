// Shows where a fault in the rules arose.
#include <fmt/format.h>

#include "api/instance.hpp"
#include "notation/play.hpp"
#include "plan/path_to.hpp"
#include "rules/analyse/hints.hpp"
#include "support/text.hpp"

namespace ramify::api {
namespace {

std::string moves_text(const Instance& problem, const std::vector<Key>& path) {
  constexpr std::size_t most_shown = 1000;
  if (path.size() == 1) return "which is the start";
  std::vector<std::string> labels;
  try {
    const auto shown = static_cast<std::ptrdiff_t>(std::min(path.size(), most_shown + 1));
    for (const rules::LegalMove& move : moves_along(*problem.program, {path.begin(), path.begin() + shown}))
      labels.push_back(move.label);
  } catch (const rules::PositionError&) {
    return fmt::format("{} from the start", counted(path.size() - 1, "move"));  // A label is at fault too.
  }
  if (path.size() > most_shown + 1) labels.emplace_back("...");
  return fmt::format("after {}: {}", counted(path.size() - 1, "move"), join(labels, ", "));
}

[[noreturn]] void throw_with_position(const Instance& problem, const rules::PositionError& error) {
  std::string drawing;
  try {
    for (const std::string& line : problem.notation->draw(*problem.program, error.position(), false))
      drawing += "    " + line + '\n';
  } catch (const rules::PositionError&) {
    drawing = "    " + problem.program->spell(error.position()) + '\n';
  }
  std::string how = "which no quick search reached from the start";
  if (const auto path = path_to(problem, error.position())) {
    how = (path->back() == error.position() ? "" : "or a symmetric one, ") + moves_text(problem, *path);
  }
  const std::string mover =
      problem.program->is_game()
          ? fmt::format(", with {} to move", player_name(problem.program->mover(error.position())))
          : "";
  throw InputError(fmt::format("{}\n  in this position{}:\n{}  {}", error.what(), mover, drawing, how));
}

}  // namespace

void explaining_faults(const Instance& problem, const std::function<void()>& work) {
  try {
    work();
  } catch (const rules::PositionError& error) {
    throw_with_position(problem, error);
  } catch (const detail::FalseProgress& broken) {
    throw_with_position(problem, rules::blame_progress(*problem.program, broken.position()));
  }
}

}  // namespace ramify::api
