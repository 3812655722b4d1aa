#include "explore/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <ramify/puzzle/route.hpp>
#include <unordered_map>
#include <utility>

#include "draw/lettering.hpp"
#include "draw/writers.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

constexpr std::size_t most_positions = 20000;
constexpr std::size_t most_moves = 200000;
constexpr std::size_t most_page_squares = 1000000;

template <class Items, class Spell>
std::string json_list(const Items& items, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + spell(item);
  return '[' + text + ']';
}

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

/// Replaces each `{{name}}`, in one pass, so that no text that is put in is read again.
std::string fill_in(std::string_view form, const std::map<std::string_view, std::string>& parts) {
  std::string text;
  for (std::size_t open = form.find("{{"); open != std::string_view::npos; open = form.find("{{")) {
    const std::size_t close = form.find("}}", open);
    text.append(form.substr(0, open)).append(parts.at(form.substr(open + 2, close - open - 2)));
    form.remove_prefix(close + 2);
  }
  return text.append(form);
}

class PageMaker {
 public:
  explicit PageMaker(Positions& positions)
      : positions_(positions),
        is_game_(positions.program().is_game()),
        board_(positions.node(Positions::start, nullptr).board) {
    const std::size_t squares = board_.empty() ? 1 : board_.size() * board_[0].size();
    room_ = std::min(most_positions, most_page_squares / squares);
    hold(Positions::start, 0);
  }

  Page make(Depth depth) {
    solving([&] { is_game_ ? hold_best_line() : hold_solution(); });
    for (std::size_t i = 0; i < held_.size(); ++i) {
      if ((!depth || held_[i].depth < *depth || !positions_.has_steps(held_[i].id)) && !open(i)) break;
    }
    page_.positions = held_.size();
    page_.complete = std::ranges::all_of(held_, &Held::open);
    is_game_ ? add_values() : add_distances();
    add_remarks();
    page_.html = fill_in(embedded("src/explore/page/explorer.html"),
                         {{"title", figure::xml_text(positions_.subject().title())},
                          {"style", std::string(embedded("src/explore/page/explorer.css"))},
                          {"data", data()},
                          {"script", script()}});
    return std::move(page_);
  }

 private:
  struct Held {
    Id id;
    std::uint64_t depth;
    bool open = false;                                    ///< Its moves are held too.
    std::optional<Score> score = std::nullopt;            ///< Games: A's.
    std::optional<std::int64_t> distance = std::nullopt;  ///< Plies to the end, or the cost to a goal.
  };

  /// Runs work that the budget may stop. Only an interruption ends the page as well.
  void solving(const std::function<void()>& work) {
    try {
      if (page_.stopped.empty()) work();
    } catch (const detail::Stopped& stop) {
      if (stop.limit() == detail::Limit::request) throw;
      page_.stopped = stop.what();
    }
  }

  void hold(Id id, std::uint64_t depth) {
    if (places_.try_emplace(id, held_.size()).second) held_.push_back({id, depth});
  }

  /// False if the page is full.
  bool open(std::size_t place) {
    if (held_[place].open) return true;
    const std::vector<Step>& steps = positions_.steps(held_[place].id);
    const auto is_new = [&](const Step& step) { return !places_.contains(step.to); };
    const auto fresh = static_cast<std::size_t>(std::ranges::count_if(steps, is_new));
    if (held_.size() + fresh > room_ || moves_ + steps.size() > most_moves) return false;
    moves_ += steps.size();
    held_[place].open = true;
    for (const Step& step : steps) hold(step.to, held_[place].depth + 1);
    return true;
  }

  /// The line comes first, so that it is held even where most of the space is not. It may take half the room.
  void hold_line(const std::function<const Step*(Id)>& next_step) {
    for (Id id = Positions::start; 2 * held_.size() < room_ && !held_[places_.at(id)].open && open(places_.at(id));) {
      const Step* step = next_step(id);
      if (step == nullptr) break;
      id = step->to;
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
      for (const Held& held : held_) {
        positions_.meter().poll();
        positions_.value(held.id);
      }
    });
    for (Held& held : held_) {
      const std::optional<Value> value = positions_.known_value(held.id);
      if (!value) continue;
      held.score = first_players(value->score, positions_.mover(held.id));
      held.distance = static_cast<std::int64_t>(value->plies);
    }
  }

  /// Backward from the goals, over the moves that the page holds. In a part of the space, these are upper bounds.
  void add_distances() {
    using Arrival = std::pair<Cost, std::size_t>;
    std::vector<std::vector<Arrival>> before(held_.size());
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> queue;
    for (std::size_t place = 0; place < held_.size(); ++place) {
      if (positions_.outcome(held_[place].id).over) queue.emplace(0, place);
      if (!held_[place].open) continue;
      for (const Step& step : positions_.steps(held_[place].id))
        before[places_.at(step.to)].emplace_back(step.cost, place);
    }
    while (!queue.empty()) {
      const auto [cost, place] = queue.top();
      queue.pop();
      if (held_[place].distance) continue;
      held_[place].distance = cost;
      for (const auto& [step, parent] : before[place]) queue.emplace(detail::add_cost(cost, step), parent);
    }
    if (page_.complete) page_.stopped.clear();
  }

  void add_remarks() {
    const std::string count = counted(held_.size(), "position");
    const bool has_line = is_game_ ? held_[0].score.has_value() : held_[0].distance.has_value();
    const char* const line = is_game_ ? " and along the best line" : " and along a solution";
    page_.remarks.push_back(page_.complete
                                ? fmt::format("This page holds all {}.", count)
                                : fmt::format("This page holds only a part of the space: {}, near the start{}.", count,
                                              has_line ? line : ""));
    if (!is_game_ && answer_.status == Status::unsolvable) page_.remarks.emplace_back("No goal can be reached.");
    if (page_.stopped.empty()) return;
    const auto unknown = static_cast<std::size_t>(std::ranges::count(held_, std::optional<Score>(), &Held::score));
    page_.remarks.push_back(
        is_game_ ? fmt::format("{} had no value yet when {}.", counted(unknown, "position"), page_.stopped)
                 : fmt::format("The search for a solution ended when {}.", page_.stopped));
  }

  /// The layout is described where it is read, in page/model.js.
  std::string row_of(const Held& held) {
    const figure::Node node = positions_.node(held.id, nullptr);
    const auto word = [&](const std::string& text) { return glossary_.number_of(text); };
    std::vector<std::string> squares;
    for (const auto& row : node.board) squares.insert(squares.end(), row.begin(), row.end());
    const auto move = [&](const Step& step) {
      return fmt::format("{},{},{}", word(step.label), places_.at(step.to), step.cost);
    };
    return fmt::format("[{},{},{},{},{:d},{},{},{}]", figure::json_string(node.text), json_strings(node.lines),
                       json_list(squares, word), positions_.mover(held.id), positions_.outcome(held.id).over,
                       json_number(held.score), json_number(held.distance),
                       held.open ? json_list(positions_.steps(held.id), move) : "null");
  }

  std::string data() {
    const rules::Program& program = positions_.program();
    std::vector<std::string> about = positions_.subject().notation->explain(program);
    for (std::string& line : program.show(positions_.key(Positions::start)).legend) about.push_back(std::move(line));
    const std::string rows = json_list(held_, [&](const Held& held) { return row_of(held); });
    return '{' +
           figure::json_members({{"about", json_strings(about)},
                                 {"remarks", json_strings(page_.remarks)},
                                 {"game", json_bool(is_game_)},
                                 {"scored", json_bool(program.is_scored())},
                                 {"complete", json_bool(page_.complete)},
                                 {"columns", std::to_string(board_.empty() ? 0 : board_[0].size())},
                                 {"words", glossary_.json()},
                                 {"positions", rows}}) +
           '}';
  }

  static std::string script() {
    std::string text;
    for (const char* part : {"model", "canvas", "panel", "explorer"}) {
      text += embedded(fmt::format("src/explore/page/{}.js", part));
    }
    return text;
  }

  Positions& positions_;
  bool is_game_;
  figure::Grid board_;
  std::size_t room_ = 0;
  std::size_t moves_ = 0;
  std::vector<Held> held_;
  std::unordered_map<Id, std::size_t> places_;
  PuzzleAnswer answer_;
  Glossary glossary_;
  Page page_;
};

}  // namespace

Page explorer_page(Positions& positions, Depth depth) { return PageMaker(positions).make(depth); }

}  // namespace ramify::explore
