// From rules and a level to a problem, and its moves. Every class is a handle: cheap to copy, immutable, and safe to
// share among threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ramify/kernel/move.hpp>
#include <ramify/model/errors.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ramify::api {

/// Parameters' values as a user types them, by name.
using Settings = std::map<std::string, std::string>;
/// Packed, and meaningful only to the problem that gave it. Equal positions compare equal.
using Position = std::vector<std::uint64_t>;

struct LegalMove {
  std::string label;
  Position next;
  Cost cost = 1;
};

/// Moves from a start. They are kept packed, since a solution may have millions.
class Play {
 public:
  explicit Play(Position start = {}) : width_(start.size()), positions_(std::move(start)) {}

  void push_back(const LegalMove& move);
  std::size_t size() const { return steps_.size(); }
  bool empty() const { return steps_.empty(); }
  LegalMove operator[](std::size_t move) const;
  /// After so many moves, from 0 to `size()`.
  Position position(std::size_t moves) const;
  Cost cost() const { return cost_; }

 private:
  struct Step {
    std::size_t label_end;
    Cost cost;
  };

  std::size_t width_;
  Position positions_;
  std::string labels_;
  std::vector<Step> steps_;
  Cost cost_ = 0;
};

struct Instance;

/// Rules with all their parameters, and a start.
class Problem {
 public:
  explicit Problem(std::shared_ptr<const Instance> instance) : instance_(std::move(instance)) {}

  bool is_game() const;
  Position start() const;
  Problem from(Position position) const;
  /// In declared order. A finished game has none. A move that rolls is listed once for each outcome, as `d6 die=3`.
  std::vector<LegalMove> moves(const Position& position) const;
  /// From the start: labels, or the model's own notation for moves.
  Play replay(std::string_view moves) const;
  /// On one line, as `Rules::bind` reads it.
  std::string write(const Position& position) const;
  /// As lines of text for people.
  std::vector<std::string> show(const Position& position) const;

  /// For Ramify's own source.
  const Instance& instance() const { return *instance_; }

 private:
  std::shared_ptr<const Instance> instance_;
};

/// One level of a pack.
struct LevelText {
  std::string title;
  std::size_t line = 0;
  std::string text;
};

class Rules {
 public:
  struct Parts;
  explicit Rules(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}

  /// In order. Unless the model has a notation of its own, a level is the value of the first.
  std::vector<std::string> parameters() const;
  /// `name` is the pack's in notes and errors.
  std::vector<LevelText> split(std::string_view pack, const std::string& name = "the pack") const;
  /// Those that the file itself holds, as a PuzzleScript game does.
  std::vector<LevelText> levels() const;
  /// Without a level, the rules' own start. `settings` override those that the rules were loaded with, and the moves
  /// of `after` are played first. The hints are tested on a quick sample.
  Problem bind(std::optional<std::string_view> level = {}, const Settings& settings = {},
               std::string_view after = {}) const;
  /// The same rules, answered from a table of them.
  Rules with_table(const std::string& path) const;

 private:
  std::shared_ptr<Parts> parts_;
};

enum class Engine : std::uint8_t { automatic, interpreter, native, vm };

struct Config {
  Engine engine = Engine::automatic;
  bool hints = true;
  /// Gets remarks for the user, from any thread. Those on the compiler and the cache, which the whole process shares,
  /// go to the latest context that has a callback.
  std::function<void(std::string_view place, std::string_view note)> note = nullptr;
};

/// What it loads may outlive it.
class Context {
 public:
  explicit Context(Config config = {});

  /// A name from the catalog, or a path.
  Rules load(const std::string& model, Settings settings = {}) const;
  /// `name` is the text's in errors.
  Rules load_text(std::string_view text, Settings settings = {}, std::string name = "rules") const;
  /// The rules that a table file holds. Their problems are answered from the file.
  Rules open_table(const std::string& path) const;

 private:
  std::shared_ptr<const Config> config_;
};

/// The catalog.
std::vector<std::string> model_names();

}  // namespace ramify::api
