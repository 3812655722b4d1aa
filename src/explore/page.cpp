#include "explore/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <ramify/puzzle/graph.hpp>
#include <unordered_map>
#include <utility>

#include "draw/lettering.hpp"
#include "draw/page.hpp"
#include "draw/writers.hpp"
#include "explore/frames.hpp"
#include "plan/backward.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

constexpr std::size_t most_positions = 20000;
constexpr std::size_t most_moves = 200000;
constexpr std::size_t most_page_squares = 1000000;
constexpr std::size_t bytes_a_position = 800;
constexpr std::size_t bytes_a_move = 200;
constexpr std::size_t whole_space_bytes = std::size_t{16} << 20;
/// After the time is up, positions near the start are still added for so long.
constexpr double spare_seconds = 0.5;

using figure::json_list;

std::string json_strings(const std::vector<std::string>& texts) { return json_list(texts, figure::json_string); }
std::string json_number(const std::optional<std::int64_t>& number) { return number ? std::to_string(*number) : "null"; }
std::string json_bool(bool truth) { return truth ? "true" : "false"; }

/// Texts that recur are sent once, and named by their number.
class Glossary {
 public:
  std::string number_of(const std::string& text) {
    const auto [entry, fresh] = numbers_.try_emplace(text, texts_.size());
    if (fresh) texts_.push_back(text);
    return std::to_string(entry->second);
  }
  std::string json() const { return json_strings(texts_); }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<std::string> texts_;
};

class PageMaker {
 public:
  explicit PageMaker(Positions& positions)
      : positions_(positions),
        is_game_(positions.program().is_game()),
        frames_(*positions.subject().notation, positions.program()) {
    const std::size_t squares = std::max<std::size_t>(1, frames_.artwork().board().floor.size());
    room_ = std::min(most_positions, most_page_squares / squares);
    // The page shrinks to half the memory, and sets that aside before the solver takes the rest.
    position_bytes_ = bytes_a_position + (16 * squares);
    bytes_ = std::min((room_ * position_bytes_) + (most_moves * bytes_a_move), positions.meter().free_bytes() / 2);
    positions.meter().charge(bytes_);
    room_ = std::clamp<std::size_t>(bytes_ / position_bytes_, 1, room_);
    held_.add(Positions::start);
  }

  Page make(Depth depth) {
    solving([&] { is_game_ ? hold_best_line() : hold_solution(); });
    held_.breadth_first([&](std::size_t place) {
      const bool too_deep = depth && held_[place].depth >= *depth && positions_.has_steps(held_[place].name);
      return has_time() && (too_deep || open(place));
    });
    page_.positions = held_.size();
    page_.complete = opened_ == held_.size();
    scores_.resize(held_.size());
    distances_.resize(held_.size());
    is_game_ ? add_values() : add_distances();
    add_remarks();
    page_.html =
        figure::html_page(positions_.subject().title() + " - Ramify",
                          fmt::format("{}<script id=\"data\" type=\"application/json\">{}</script>\n",
                                      embedded("src/explore/page/explorer.html"), data()),
                          {"draw/page/base.css", "explore/page/panel.css", "explore/page/explorer.css",
                           "draw/page/dom.js", "draw/page/viewport.js", "draw/page/pieces.js", "draw/page/stage.js",
                           "draw/page/board.js", "explore/page/verdict.js", "explore/page/model.js",
                           "explore/page/canvas.js", "explore/page/panel.js", "explore/page/explorer.js"});
    return std::move(page_);
  }

 private:
  /// Runs work that the budget may stop. Only an interruption ends the page as well.
  void solving(const std::function<void()>& work) {
    try {
      if (page_.stopped.empty()) work();
    } catch (const detail::Stopped& stop) {
      if (stop.limit() == detail::Limit::request) throw;
      page_.stopped = stop.what();
    }
  }

  bool has_time() {
    const Meter& meter = positions_.meter();
    if (meter.budget().stop.stop_requested()) throw detail::Stopped(detail::Limit::request);
    if (!meter.budget().time || meter.seconds() < meter.budget().time->count()) return true;
    if (!time_up_) time_up_ = meter.seconds();
    if (meter.seconds() < *time_up_ + spare_seconds) return true;
    solving([&] { meter.poll(); });
    return false;
  }

  /// Holds the position's moves too. False if the page is full.
  bool open(std::size_t place) {
    const std::vector<Step>& steps = positions_.steps(held_[place].name);
    const auto is_new = [&](const Step& step) { return !held_.contains(step.to); };
    const auto fresh = static_cast<std::size_t>(std::ranges::count_if(steps, is_new));
    const std::size_t bytes = ((held_.size() + fresh) * position_bytes_) + ((moves_ + steps.size()) * bytes_a_move);
    if (held_.size() + fresh > room_ || moves_ + steps.size() > most_moves || bytes > bytes_) return false;
    moves_ += steps.size();
    ++opened_;
    std::vector<detail::Arc> arcs;
    arcs.reserve(steps.size());
    for (const Step& step : steps) arcs.push_back({held_.add(step.to, held_[place].depth + 1).first, step.cost});
    held_.set_arcs(place, std::move(arcs));
    return true;
  }

  /// The line comes first, so that it is held even where most of the space is not. It may take half the room.
  void hold_line(const std::function<const Step*(Id)>& next_step) {
    for (std::size_t place = 0; 2 * held_.size() < room_ && !held_[place].expanded && open(place);) {
      const Step* step = next_step(held_[place].name);
      if (step == nullptr) break;
      place = held_.number_of(step->to);
    }
  }

  void hold_best_line() {
    hold_line([&](Id id) { return positions_.best_step(id); });
  }

  void hold_solution() {
    answer_ = positions_.solve();
    if (answer_.status == Status::stopped) {
      if (positions_.meter().budget().stop.stop_requested()) throw detail::Stopped(detail::Limit::request);
      page_.stopped = answer_.reason;
    }
    std::size_t next = 1;
    hold_line(
        [&](Id id) { return next < answer_.path.size() ? positions_.step_to(id, answer_.path[next++]) : nullptr; });
  }

  void add_values() {
    solving([&] {
      for (std::size_t place = 0; place < held_.size(); ++place) {
        positions_.meter().poll();
        positions_.value(held_[place].name);
      }
    });
    for (std::size_t place = 0; place < held_.size(); ++place) {
      const std::optional<Value> value = positions_.known_value(held_[place].name);
      if (!value) continue;
      scores_[place] = first_players(value->score, positions_.mover(held_[place].name));
      distances_[place] = static_cast<std::int64_t>(value->plies);
    }
  }

  /// Backward from the goals. Over the moves that the page holds of a larger space, these are only upper bounds.
  void add_distances() {
    is_exact_ = page_.complete || (page_.stopped.empty() && solve_whole_space());
    if (page_.complete) page_.stopped.clear();
    if (page_.complete || !is_exact_)
      distances_ = held_.costs_to([&](std::size_t place) { return positions_.outcome(held_[place].name).over; });
  }

  /// False if the space is too large for a moment's work.
  bool solve_whole_space() {
    const Meter& outer = positions_.meter();
    Meter meter({.threads = outer.threads(),
                 .memory = std::clamp<std::size_t>(outer.free_bytes(), 1, whole_space_bytes),
                 .time = outer.budget().time,
                 .stop = outer.budget().stop});
    try {
      const auto space = positions_.subject().task.space(meter);
      const auto solved = solve_backward(positions_.program(), *space, meter);
      for (std::size_t place = 0; place < held_.size(); ++place) {
        const Key key = positions_.key(held_[place].name);
        if (solved->index().find(space->folded(key).data()) == detail::StateIndex::absent) continue;  // It is dead.
        if (const Value value = solved->value(key); value != detail::no_solution) distances_[place] = value.score;
      }
      return true;
    } catch (const detail::Stopped& stop) {
      if (stop.limit() == detail::Limit::request) throw;
      return false;
    }
  }

  void add_remarks() {
    const std::string count = counted(held_.size(), "position");
    const bool has_line = is_game_ ? scores_[0].has_value() : distances_[0].has_value();
    const char* const line = is_game_ ? " and along the best line" : " and along a solution";
    page_.remarks.push_back(page_.complete
                                ? fmt::format("This page holds all {}.", count)
                                : fmt::format("This page holds only a part of the space: {}, near the start{}.", count,
                                              has_line ? line : ""));
    if (!is_game_ && answer_.status == Status::unsolvable) page_.remarks.emplace_back("No goal can be reached.");
    if (page_.stopped.empty()) return;
    const auto unknown = static_cast<std::size_t>(std::ranges::count(scores_, std::optional<Score>()));
    page_.remarks.push_back(
        is_game_ ? fmt::format("{} had no value yet when {}.", counted(unknown, "position"), page_.stopped)
                 : fmt::format("The search for a solution ended when {}.", page_.stopped));
  }

  /// The layout is described where it is read, in page/model.js.
  std::string row_of(std::size_t place) {
    const auto& held = held_[place];
    const figure::Node node = positions_.face(held.name, nullptr);
    const auto word = [&](const std::string& text) { return glossary_.number_of(text); };
    const Key key = positions_.key(held.name);
    const auto move = [&](const Step& step) {
      return fmt::format("{},{},{}", word(step.label), held_.number_of(step.to), step.cost);
    };
    return fmt::format("[{},{},{},{},{:d},{},{},{}]", json_list(node.lines, word),
                       json_list(frames_.caption(key), word), figure::json_of(frames_.place(key)),
                       positions_.mover(held.name), positions_.outcome(held.name).over, json_number(scores_[place]),
                       json_number(distances_[place]),
                       held.expanded ? json_list(positions_.steps(held.name), move) : "null");
  }

  std::string data() {
    const rules::Program& program = positions_.program();
    std::string rows;
    for (std::size_t place = 0; place < held_.size(); ++place) rows += (place == 0 ? '[' : ',') + row_of(place);
    rows += ']';
    return '{' +
           figure::json_members(
               {{"title", figure::json_string(positions_.subject().title())},
                {"about", json_strings(frames_.about())},
                {"remarks", json_strings(page_.remarks)},
                {"game", json_bool(is_game_)},
                {"scored", json_bool(program.is_scored())},
                {"exact", json_bool(is_exact_)},
                {"boardsInTree", json_bool(positions_.face(Positions::start, nullptr).artwork != nullptr)},
                {"words", glossary_.json()},
                {"art", frames_.artwork().json()},
                {"positions", rows}}) +
           '}';
  }

  Positions& positions_;
  bool is_game_;
  Frames frames_;
  bool is_exact_ = false;  ///< Puzzles: every distance is the true one, and none means a dead end.
  std::size_t room_ = 0;
  std::size_t bytes_ = 0;
  std::size_t position_bytes_ = 0;
  std::size_t moves_ = 0;
  std::optional<double> time_up_;  ///< When that was first seen.
  detail::Graph<Id> held_;
  std::size_t opened_ = 0;
  std::vector<std::optional<Score>> scores_;    ///< Games: A's.
  std::vector<std::optional<Cost>> distances_;  ///< Plies to the end, or the cost to a goal.
  PuzzleAnswer answer_;
  Glossary glossary_;
  Page page_;
};

}  // namespace

Page explorer_page(Positions& positions, Depth depth) { return PageMaker(positions).make(depth); }

}  // namespace ramify::explore
