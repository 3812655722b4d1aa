// What a tree needs of a puzzle or a game, whether rules state it or a caller's functions do.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "draw/drawing.hpp"
#include "explore/subject.hpp"

namespace ramify::explore {

class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  virtual bool is_game() const = 0;
  virtual bool is_scored() const = 0;
  virtual const Options& options() const = 0;
  virtual std::string title() const = 0;
  /// What the marks on a board stand for.
  virtual std::vector<std::string> legend() const = 0;

  virtual Key start() const = 0;
  virtual int mover(const Key& position) const = 0;
  /// A puzzle is over at a goal, and a game also when the mover is stuck.
  virtual Outcome outcome(const Key& position) const = 0;
  virtual std::vector<rules::LegalMove> moves(const Key& position) const = 0;
  virtual std::string write(const Key& position) const = 0;
  /// Gives a node its text, and its board or its lines. `written` is what `write` gave.
  virtual void show(figure::Node& node, const Key& position, const std::string& written) const = 0;

  // Puzzles.
  virtual std::unique_ptr<detail::Space> space(Meter& meter, bool fold) const = 0;
  virtual PuzzleAnswer solve(Meter& meter) const = 0;
  // Games.
  virtual std::shared_ptr<detail::GameSolver> open_solver(Meter& meter, Stats& stats) const = 0;
};

/// The subject must outlive it.
std::unique_ptr<const Model> model_of(const Subject& subject);

}  // namespace ramify::explore
