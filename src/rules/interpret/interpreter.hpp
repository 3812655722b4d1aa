// The reference interpreter: a model's moves, endings and hints in one position.
#pragma once

#include <cstddef>
#include <functional>
#include <ramify/kernel/batch.hpp>
#include <string>
#include <utility>
#include <vector>

#include "rules/interpret/evaluator.hpp"

namespace ramify::rules {

/// For one thread. Throws `Fault`, with its place.
class Interpreter {
 public:
  struct Made {
    Position next;
    std::size_t rule = 0;
    std::string label;
    Cost cost = 1;
    Score prefer = 0;
    bool again = false;
    detail::Odds odds;
    std::string outcome;  ///< What was rolled, as `die=3`, or what a `say` after a roll calls it.
  };

  enum class Labels : std::uint8_t { skipped, wanted };

  explicit Interpreter(const Model& model, Evaluator::Pace pace = {})
      : model_(model), evaluator_(model, std::move(pace)) {}

  /// In declared order, and with chance once for each outcome. A finished game has none.
  void moves(const Position& position, Labels labels, const std::function<void(const Made&)>& emit);
  /// By the endings alone: it does not notice that the mover is stuck.
  Outcome outcome(const Position& position);
  detail::Facts facts(const Position& position, detail::Questions asked);
  /// The hint's range, which the model must have.
  Bounds bounds(const Position& position);
  /// Writes the words of the `key` hint.
  void key(const Position& position, detail::Word* words);
  /// It stops at the first, so it serves where there are too many to list.
  bool has_move(const Position& position);
  Value evaluate(const Position& position, const Expr& expr);
  std::uint64_t steps() const { return evaluator_.steps(); }

 private:
  /// A move is run afresh for each outcome, and takes these in turn where it rolls.
  struct Roll {
    std::vector<std::pair<Value, Int>> faces;  ///< Those whose weight is not 0, with it.
    Int total = 0;
    std::size_t taken = 0;
  };

  /// Binds the arguments of each move that passes its guard, for as long as `visit` returns true. True if it always
  /// did.
  bool for_each_legal(const Position& position, const std::function<bool()>& visit);
  bool bind(std::size_t parameter, const std::function<bool()>& visit);
  /// False if the move is rejected.
  bool make(const Position& position);
  /// Turns `rolls_` to the move's next outcome. False after the last.
  bool next_outcome();
  void roll(const Statement& statement);
  std::string default_label();
  Flow run(const std::vector<Statement>& body);
  Flow run(const Statement& statement);
  Value& target(const Expr& expr);

  const Model& model_;
  Evaluator evaluator_;
  Labels labels_ = Labels::skipped;
  Made made_;
  std::vector<Roll> rolls_;
  std::size_t rolled_ = 0;
  std::vector<const Statement*> last_write_;  ///< For each variable, in the move being made.
};

}  // namespace ramify::rules
