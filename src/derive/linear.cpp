#include "derive/linear.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace ramify::derive {
namespace {

constexpr Cost no_way = std::numeric_limits<Cost>::max();
constexpr int longest_cycle = 1024;
constexpr Cost dearest_move = Cost{1} << 32;
/// Elimination takes the cube of the size, for each goal.
constexpr double most_elimination = 2e9;

/// Adds `more` so many times, which may be negative.
void add_times(std::vector<int>& sum, const std::vector<int>& more, int times, const std::vector<int>& moduli) {
  for (std::size_t i = 0; times != 0 && i < more.size(); ++i) {
    if (more[i] != 0) sum[i] = (((sum[i] + (times * more[i])) % moduli[i]) + moduli[i]) % moduli[i];
  }
}

/// What the move adds to each var. None if it does anything else.
std::optional<std::vector<int>> step_of(const GroundTask& task, const Operator& move) {
  if (!move.conditions.empty() || move.cost > dearest_move) return std::nullopt;
  std::vector<int> step(task.vars.size());
  for (const rules::Effect& effect : move.effects) {
    if (effect.source != effect.var) return std::nullopt;
    const std::vector<std::uint8_t> codes = members(task.vars[effect.var].codes);
    const auto shift = static_cast<std::size_t>(std::ranges::find(codes, effect.codes[codes[0]]) - codes.begin());
    for (std::size_t i = 0; i < codes.size(); ++i) {
      if (effect.codes[codes[i]] != codes[(i + shift) % codes.size()]) return std::nullopt;
    }
    step[effect.var] = static_cast<int>(shift);
  }
  return step;
}

}  // namespace

/// Chooses each cycle's count in turn. Under a bound that doubles, so that a short solution is found quickly.
class LinearPuzzle::BranchAndBound {
 public:
  BranchAndBound(const LinearPuzzle& puzzle, Meter& meter) : puzzle_(puzzle), ticker_(meter) {}

  Sum cheapest() {
    for (Cost bound = 1; best_.empty(); bound *= 2) {
      below_ = bound;
      for (const Coset& coset : puzzle_.cosets_) extend(coset, coset.base, 0, 0);
    }
    return best_;
  }

 private:
  void extend(const Coset& coset, Sum sum, std::size_t cycle, Cost cost) {
    ticker_.tick();
    const auto cost_at = [&](std::size_t at) {
      return puzzle_.cycles_[at].costs[static_cast<std::size_t>(sum[puzzle_.task_->vars.size() + at])];
    };
    for (; cycle < coset.pivots.size() && coset.pivots[cycle].order == 1; ++cycle) cost += cost_at(cycle);
    if (cost >= below_) return;
    if (cycle == coset.pivots.size()) {
      below_ = cost;
      best_ = std::move(sum);
      return;
    }
    for (int times = 0; times < coset.pivots[cycle].order; ++times) {
      extend(coset, sum, cycle + 1, cost + cost_at(cycle));
      add_times(sum, coset.pivots[cycle].sum, 1, puzzle_.moduli_);
    }
  }

  const LinearPuzzle& puzzle_;
  detail::Ticker ticker_;
  Cost below_ = 0;
  Sum best_;
};

std::optional<LinearPuzzle> LinearPuzzle::of(const GroundTask& task, const Key& start, const Meter& meter) {
  if (!task.goals || task.moves.empty()) return std::nullopt;
  const auto size = static_cast<double>(task.vars.size() + task.moves.size());
  const double work = size * size * static_cast<double>(task.moves.size() * task.goals->size());
  if (work > most_elimination) return std::nullopt;
  LinearPuzzle puzzle(task, start);
  for (const rules::GroundVariable& var : task.vars) puzzle.moduli_.push_back(static_cast<int>(var.codes.count()));
  for (std::size_t move = 0; move < task.moves.size(); ++move) {
    if (!puzzle.add_move(move)) return std::nullopt;
  }
  for (const Case& goal : *task.goals) {
    for (std::size_t var = 0; var < goal.size(); ++var) {
      if (goal[var].count() != 1 && goal[var] != task.vars[var].codes) return std::nullopt;
    }
    if (auto coset = puzzle.solve(goal, meter)) puzzle.cosets_.push_back(std::move(*coset));
  }
  return puzzle;
}

bool LinearPuzzle::add_move(std::size_t move) {
  const auto step = step_of(*task_, task_->moves[move]);
  if (!step) return false;
  const auto multiple_in = [&](const Cycle& cycle) {
    std::size_t times = 0;
    for (Sum sum(step->size()); times < cycle.costs.size() && sum != *step; ++times)
      add_times(sum, cycle.step, 1, moduli_);
    return times;
  };
  auto cycle = std::ranges::find_if(cycles_, [&](const Cycle& one) { return multiple_in(one) < one.costs.size(); });
  if (cycle == cycles_.end()) {
    int order = 1;
    for (std::size_t var = 0; var < step->size() && order <= longest_cycle; ++var) {
      order = std::lcm(order, moduli_[var] / std::gcd((*step)[var], moduli_[var]));
    }
    if (order > longest_cycle) return false;
    moduli_.push_back(order);
    const auto length = static_cast<std::size_t>(order);
    cycle = cycles_.insert(cycle, {*step, std::vector<Cost>(length, no_way), std::vector<std::size_t>(length)});
    cycle->costs[0] = 0;
  }
  const std::size_t times = multiples_.emplace_back(multiple_in(*cycle));
  // The moves commute, so a cheapest way makes this one last, if at all.
  std::vector<Cost>& costs = cycle->costs;
  for (bool improves = true; std::exchange(improves, false);) {
    for (std::size_t from = 0; from < costs.size(); ++from) {
      const std::size_t to = (from + times) % costs.size();
      if (costs[from] == no_way || costs[from] + task_->moves[move].cost >= costs[to]) continue;
      costs[to] = costs[from] + task_->moves[move].cost;
      cycle->last[to] = move;
      improves = true;
    }
  }
  return true;
}

/// Gaussian elimination, with Euclid's algorithm in place of division. The sums always generate all that are zero in
/// the entries so far. In a var's entry the goal decides how often the pivot is taken, and in a cycle's it is free.
std::optional<LinearPuzzle::Coset> LinearPuzzle::solve(const Case& goal, const Meter& meter) const {
  std::vector<Sum> sums;
  for (const Cycle& cycle : cycles_) {
    Sum& sum = sums.emplace_back(cycle.step);
    sum.resize(moduli_.size());
    sum[goal.size() + sums.size() - 1] = cycle.costs.size() > 1 ? 1 : 0;
  }
  Coset coset{Sum(moduli_.size()), {}};
  for (std::size_t entry = 0; entry < moduli_.size(); ++entry, meter.poll()) {
    if (entry < goal.size() && goal[entry].count() != 1) continue;
    Sum& first = sums[0];
    for (std::size_t other = 1; other < sums.size(); ++other) {
      for (; sums[other][entry] != 0; std::swap(first, sums[other])) {
        add_times(first, sums[other], -(first[entry] / sums[other][entry]), moduli_);
      }
    }
    const Pivot pivot{first, moduli_[entry] / std::gcd(first[entry], moduli_[entry])};
    add_times(first, pivot.sum, pivot.order - 1, moduli_);
    if (entry >= goal.size()) {
      coset.pivots.push_back(pivot);
      continue;
    }
    const std::vector<std::uint8_t> codes = members(task_->vars[entry].codes);
    const auto at =
        static_cast<std::size_t>(std::ranges::find(codes, task_->code(start_.data(), entry)) - codes.begin());
    for (int times = 1; !goal[entry][codes[(at + static_cast<std::size_t>(coset.base[entry])) % codes.size()]];
         ++times) {
      if (times == pivot.order) return std::nullopt;
      add_times(coset.base, pivot.sum, 1, moduli_);
    }
  }
  return coset;
}

double LinearPuzzle::solutions() const {
  double total = 0;
  for (const Coset& coset : cosets_) {
    double size = 1;
    for (const Pivot& pivot : coset.pivots) size *= pivot.order;
    total += size;
  }
  return total;
}

std::vector<Key> LinearPuzzle::cheapest(Meter& meter) const {
  const Sum best = BranchAndBound(*this, meter).cheapest();
  std::vector<Key> path{start_};
  for (std::size_t cycle = 0; cycle < cycles_.size(); ++cycle) {
    const std::vector<std::size_t>& last = cycles_[cycle].last;
    for (auto left = static_cast<std::size_t>(best[task_->vars.size() + cycle]); left != 0;) {
      path.push_back(task_->after(task_->moves[last[left]], path.back()));
      left = (left + last.size() - multiples_[last[left]]) % last.size();
    }
  }
  return path;
}

}  // namespace ramify::derive
