#include "plan/game.hpp"

#include <atomic>
#include <ramify/game/choices.hpp>
#include <ramify/game/so_far.hpp>
#include <ramify/plan/game.hpp>
#include <utility>

#include "plan/backward.hpp"
#include "plan/game_techniques.hpp"

namespace ramify {
namespace {

using detail::Technique;

/// The plain search has this long before the rules are analysed. No other thread has joined it by then.
constexpr std::uint64_t plain_positions = 1024;
/// Proof-number search gets a turn after so many positions, and after each four times as many.
constexpr std::uint64_t first_proof_turn = 1 << 21;
/// Each position that it makes costs about as much as one that alpha-beta searches.
constexpr std::uint64_t positions_per_proof_node = 16;

constexpr const char* proof_turns = "it takes short turns, and goes on alone if it finds the winner first";

bool is_derived(const Task& task) {
  return task.options.algorithm == Algorithm::automatic || task.options.algorithm == Algorithm::alphabeta;
}

bool takes_proof_turns(const Task& task) {
  return task.options.algorithm == Algorithm::automatic && task.options.weak && !task.program->is_scored() &&
         !task.options.budget.depth;
}

/// Starts with the plain search, and changes to a better one when the rules or a trial show that there is one.
class RulesSolver final : public detail::GameSolver {
 public:
  RulesSolver(const Task& task, Meter& meter, Stats& stats) : task_(task), meter_(meter), space_(task.space(meter)) {
    search_rules(task.options, stats);
  }

  Value value(const Key& position) override {
    asks_start_ = position == task_.start && takes_proof_turns(task_);
    return ask([&] { return solver_->value(position); });
  }
  bool achieves(const Key& next, bool again, const Value& wanted) override {
    return ask([&] { return solver_->achieves(next, again, wanted); });
  }
  std::optional<bool> achieves_within(const Key& next, bool again, const Value& wanted, std::uint64_t effort) override {
    return ask([&] { return solver_->achieves_within(next, again, wanted, effort); });
  }

  bool has_distances() const override { return solver_->has_distances(); }
  std::uint64_t patience() const override { return solver_->patience(); }
  void save() override { solver_->save(); }

  void describe(Result& result) const override {
    for (const std::string& hint : earlier_.assumes) detail::assume(result, hint);
    if (!why_.empty()) result.stats.why = why_;
    solver_->describe(result);
  }

  Bounds glance(const Key& position, double seconds) override {
    may_change_ = false;
    return solver_->glance(position, seconds);
  }

  void resume(detail::SavedTable& saved) override {
    if (is_derived(task_) && !techniques_ && analyse()) change();
    solver_->resume(saved);
    is_saved_ = true;
  }

 private:
  /// Unwinds a search for which a better one has been found.
  class Outdone : public std::exception {};

  template <class Question>
  auto ask(const Question& question) -> decltype(question()) {
    for (may_change_ = true;; change()) {
      try {
        const auto answer = question();
        asks_start_ = false;
        answered_ = true;
        return answer;
      } catch (const Outdone&) {
        if (answered_) solver_->describe(earlier_);
      }
    }
  }

  void search_rules(const Options& options, Stats& stats) {
    detail::AlphaBetaKernel kernel =
        rules_kernel(task_, meter_, techniques_ && techniques_->guidance ? &*techniques_->guidance : nullptr);
    kernel.advance = [this, advance = std::move(kernel.advance)](detail::SearchState& state) {
      if (may_change_ && is_outdone(state.positions)) throw Outdone();
      return advance(state);
    };
    const auto backward = [this] { return solve_backward(*task_.program, *space_, meter_); };
    general_ = detail::search_game(*space_, {std::move(kernel), backward}, options, meter_, stats);
    solver_ = general_.get();
  }

  /// Called from all threads.
  bool is_outdone(std::uint64_t positions) {
    if (!techniques_) return positions >= plain_positions && analyse();
    if (!asks_start_ || is_saved_) return false;
    std::uint64_t due = next_proof_turn_;
    return meter_.positions() >= due && next_proof_turn_.compare_exchange_strong(due, 4 * due) &&
           proof_numbers_decide(due);
  }

  bool analyse() {
    techniques_.emplace(task_, meter_);
    return !techniques_->taken.empty();
  }

  bool proof_numbers_decide(std::uint64_t positions) try {
    detail::ProofNumberSearch trial(*space_, meter_);
    const std::uint64_t effort = positions / positions_per_proof_node;
    const std::optional<bool> wins = trial.reaches(task_.start, 1, effort);
    const bool decides = wins == true || (wins && trial.reaches(task_.start, 0, effort));
    if (decides) proof_numbers_won_ = true;
    return decides;
  } catch (const detail::GameLoops&) {
    return false;
  } catch (const detail::Stopped& stopped) {
    if (stopped.limit() != detail::Limit::memory) throw;
    return false;
  }

  void change() {
    Options options = task_.options;
    if (proof_numbers_won_) options.algorithm = Algorithm::proof;
    if (task_.options.algorithm == Algorithm::automatic && (proof_numbers_won_ || techniques_->solver))
      why_ = proof_numbers_won_ ? "it found the winner before alpha-beta did" : techniques_->taken[0].reason;
    if (techniques_->solver) {
      solver_ = techniques_->solver.get();
      general_.reset();
    } else {
      Stats unused;
      search_rules(options, unused);
    }
  }

  const Task& task_;
  Meter& meter_;
  std::unique_ptr<detail::Space> space_;
  std::optional<GameTechniques> techniques_;
  std::unique_ptr<detail::GameSolver> general_;
  detail::GameSolver* solver_ = nullptr;
  std::string why_;
  Result earlier_;  ///< What the answers given before a change rest on.
  bool answered_ = false;
  bool may_change_ = false;
  bool asks_start_ = false;
  bool is_saved_ = false;
  std::atomic<bool> proof_numbers_won_ = false;
  std::atomic<std::uint64_t> next_proof_turn_ = first_proof_turn;
};

void fill_in(detail::GameSolver& solver, const Task& task, const GameQuestion& question, Meter& meter,
             GameAnswer& answer) {
  const rules::Program& program = *task.program;
  const auto plain =
      backend::open_space(program, task.start, meter, {false, backend::Folding::none, backend::Engine::interpreter});
  const std::vector<rules::LegalMove> legal = program.moves(task.start);
  answer.value = solver.value(task.start);
  answer.has_distances = solver.has_distances() && !task.options.weak;
  if (const auto best = detail::best_move(*plain, solver, task.start, answer.value))
    answer.best = legal[best->move].label;
  if (question.each) {
    for (const detail::Choosing& rated : detail::rate_moves(*plain, solver, task.start)) {
      answer.moves.push_back({legal[rated.move].label, rated.value});
    }
  }
  if (question.line) {
    Key position = task.start;
    for (detail::Choosing& choice : detail::best_line(*plain, solver, meter, task.start)) {
      answer.line.push_back(program.moves(std::exchange(position, std::move(choice.next)))[choice.move]);
    }
  }
  solver.describe(answer);
  answer.status = Status::solved;
}

}  // namespace

std::unique_ptr<detail::GameSolver> game_solver(const Task& task, Meter& meter, Stats& stats) {
  return std::make_unique<RulesSolver>(task, meter, stats);
}

void explain_game(const Task& task, Meter& meter, detail::Plan& plan) {
  if (!is_derived(task)) return;
  const GameTechniques found(task, meter);
  const auto is_replaced = [&](const detail::Decision& hinted) {
    return std::ranges::count(found.taken, hinted.technique, &detail::Decision::technique) > 0;
  };
  std::erase_if(plan.taken, is_replaced);
  std::erase_if(plan.declined, is_replaced);
  plan.taken.insert(plan.taken.end(), found.taken.begin(), found.taken.end());
  plan.declined.insert(plan.declined.end(), found.declined.begin(), found.declined.end());
  if (found.solver) {
    plan.stages.push_back({Algorithm::alphabeta, found.taken[0].reason, found.taken[0].technique, plain_positions});
  } else if (takes_proof_turns(task)) {
    plan.taken.push_back({Technique::proof_numbers, proof_turns});
    plan.stages.push_back({Algorithm::proof, proof_turns, Technique::proof_numbers, first_proof_turn,
                           first_proof_turn / positions_per_proof_node});
  }
}

void consult(detail::GameSolver& solver, const Task& task, const GameQuestion& question, Meter& meter,
             GameAnswer& answer) {
  try {
    fill_in(solver, task, question, meter, answer);
  } catch (const detail::Stopped& stopped) {
    answer.status = Status::stopped;
    answer.reason = stopped.what();
    detail::add_bounds_so_far(answer, solver, task.start, task.program->is_scored());
  }
}

}  // namespace ramify
