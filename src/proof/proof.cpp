#include "proof/proof.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ramify/game/choices.hpp>
#include <ramify/store/key_index.hpp>
#include <ranges>
#include <span>
#include <utility>

namespace ramify::proof {
namespace {

using detail::Buffer;
using detail::Children;
using detail::Id;

bool is_enough(Score score, Score least, bool scored) {
  return (scored ? score : std::clamp<Score>(score, -1, 1)) >= least;
}

/// The only move, or the first after which an ending gives its maker enough. Proof files rely on this rule.
std::optional<std::size_t> obvious_move(Children& children, Score least, bool scored) {
  if (children.size() == 1) return 0;
  const auto facts = children.evaluate(detail::ask_ending);
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (facts[i].over && is_enough(children.edge(i).again ? facts[i].score : -facts[i].score, least, scored)) return i;
  }
  return std::nullopt;
}

std::unique_ptr<detail::Space> reference_space(const Task& task, Meter& meter) {
  return backend::open_space(*task.program, task.start, meter,
                             {false, backend::Folding::none, backend::Engine::interpreter});
}

/// Goes depth first through all that play can reach against one player's choices.
class Walk {
 public:
  using Choose = std::function<std::optional<std::size_t>(const Key&, Children&)>;

  Walk(const Task& task, const detail::Space& space, const Strategy& strategy, Meter& meter)
      : program_(*task.program),
        space_(space),
        strategy_(strategy),
        meter_(meter),
        children_(space),
        seen_(meter, space.words()),
        plies_(meter),
        path_(meter),
        waiting_(meter) {}

  bool has_met(const Word* position) const { return seen_.find(position).has_value(); }

  /// Throws `GameLoops` where endless play, which is a draw, is not enough.
  void run(const Choose& choose, Extent& extent) {
    detail::Ticker ticker(meter_);
    for (enter(space_.start(), choose); !path_.empty(); ticker.tick()) {
      const Frame frame = path_.back();
      if (waiting_.size() == frame.waiting) {
        path_.pop_back();
        finish(plies_[frame.id] = frame.plies);
        continue;
      }
      const Key next(waiting_.end() - space_.words(), waiting_.end());
      waiting_.resize(waiting_.size() - space_.words());
      enter(next, choose);
    }
    extent.positions += seen_.size();
    extent.plies = must_win() && !plies_.empty() ? plies_[0] : 0;
  }

 private:
  static constexpr std::uint32_t on_path = UINT32_MAX;

  struct Frame {
    Id id;
    std::uint32_t plies;
    std::size_t waiting;  ///< Where its children begin.
  };

  bool must_win() const { return !program_.is_scored() && strategy_.least > 0; }

  [[noreturn]] void fail(const std::string& what, const Key& position) const {
    throw rules::PositionError("the proof does not hold: " + player_name(strategy_.player) + "'s strategy " + what,
                               position);
  }

  void finish(std::uint32_t plies) {
    if (!path_.empty()) path_.back().plies = std::max(path_.back().plies, plies + 1);
  }

  void enter(const Key& position, const Choose& choose) {
    if (const auto id = seen_.find(position.data())) {
      if (plies_[*id] != on_path) {
        finish(plies_[*id]);
      } else if (must_win() || program_.is_scored()) {
        throw detail::GameLoops("the proof does not hold: play against it can go round in circles");
      }
      return;
    }
    const bool is_own = program_.mover(position) == strategy_.player;
    children_.expand(position.data(), 1, detail::Listing::declared);
    if (children_.size() == 0) {
      const Score score = space_.facts(position.data(), detail::ask_ending).score;
      if (!is_enough(is_own ? score : -score, strategy_.least, program_.is_scored()))
        fail("ends with less than it claims", position);
      finish(0);
      return;
    }
    path_.push_back({seen_.insert(position.data()).first, 0, waiting_.size()});
    plies_.push_back(on_path);
    const auto move = is_own ? choose(position, children_) : 0;
    if (!move || *move >= children_.size()) fail("has no legal move", position);
    waiting_.append(children_.key(*move), (is_own ? 1 : children_.size()) * space_.words());
  }

  const rules::Program& program_;
  const detail::Space& space_;
  const Strategy& strategy_;
  Meter& meter_;
  Children children_;
  detail::KeyIndex seen_;        ///< Those that have moves.
  Buffer<std::uint32_t> plies_;  ///< Of the longest play from each.
  Buffer<Frame> path_;
  Buffer<Word> waiting_;
};

/// A move into the part that is proved already costs nothing more. After those, fewer replies make a smaller proof.
std::vector<std::size_t> cheapest_first(const Children& children, Children& replies, const Walk& walk) {
  replies.expand(children.key(0), children.size(), detail::Listing::declared);
  std::vector<std::pair<std::size_t, std::size_t>> costs;
  costs.reserve(children.size());
  for (std::size_t i = 0; i < children.size(); ++i)
    costs.emplace_back(walk.has_met(children.key(i)) ? 0 : replies.end_of(i) - replies.begin_of(i), i);
  std::ranges::sort(costs);
  std::vector<std::size_t> order(costs.size());
  std::ranges::transform(costs, order.begin(), [](const auto& cost) { return cost.second; });
  return order;
}

/// Each of the `choices` is a key and then its move.
void fill_sorted(Strategy& strategy, const Buffer<Word>& choices, std::size_t words, Meter& meter) {
  Buffer<Id> order(meter, choices.size() / (words + 1));
  const auto key = [&](Id id) { return std::span(&choices[id * (words + 1)], words); };
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::ranges::lexicographical_compare, key);
  meter.charge(choices.size() * sizeof(Word));
  strategy.positions.reserve(order.size() * words);
  for (const Id id : order) {
    std::ranges::copy(key(id), std::back_inserter(strategy.positions));
    strategy.moves.push_back(static_cast<std::uint16_t>(choices[(id * (words + 1)) + words]));
  }
}

}  // namespace

std::optional<std::size_t> Strategy::move(const Key& position, Children& children, bool scored) const {
  const auto key = [&](std::size_t i) { return std::span(positions).subspan(i * position.size(), position.size()); };
  std::size_t low = 0;
  for (std::size_t high = moves.size(); low < high;) {
    const std::size_t middle = std::midpoint(low, high);
    if (std::ranges::lexicographical_compare(key(middle), position)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low < moves.size() && std::ranges::equal(key(low), position)) return moves[low];
  return obvious_move(children, least, scored);
}

Proof Proof::of_score(const Task& task, Score score) {
  const int mover = task.program->mover(task.start);
  Proof proof{score, {}};
  if (task.program->is_scored() || score >= 0) proof.strategies.push_back({mover, score, {}, {}});
  if (task.program->is_scored() || score <= 0) proof.strategies.push_back({1 - mover, -score, {}, {}});
  return proof;
}

Proof prove(const Task& task, detail::GameSolver& solver, Meter& meter, Extent& extent) {
  Proof proof = Proof::of_score(task, solver.value(task.start).score);
  meter.set_activity("writing the proof");
  const auto space = task.space(meter, backend::Folding::none);
  Children replies(*space);
  for (Strategy& strategy : proof.strategies) {
    Buffer<Word> choices(meter);
    Walk walk(task, *space, strategy, meter);
    const auto choose = [&](const Key& position, Children& children) {
      if (const auto obvious = obvious_move(children, strategy.least, space->traits().scored)) return *obvious;
      const bool hurries = strategy.least > 0 && solver.has_distances();
      const Value wanted = hurries ? solver.value(position) : Value{strategy.least, 0};
      const std::size_t move = detail::easiest_move(children, solver, wanted, cheapest_first(children, replies, walk));
      choices.append(position.data(), position.size());
      choices.push_back(move);
      return move;
    };
    walk.run(choose, extent);
    fill_sorted(strategy, choices, space->words(), meter);
  }
  return proof;
}

Extent verify(const Task& task, const Proof& proof, Meter& meter) {
  meter.set_activity("checking the proof");
  const auto space = reference_space(task, meter);
  Extent extent;
  for (const Strategy& strategy : proof.strategies) {
    const auto choose = [&](const Key& position, Children& children) {
      return strategy.move(position, children, space->traits().scored);
    };
    Walk(task, *space, strategy, meter).run(choose, extent);
  }
  return extent;
}

std::optional<std::size_t> move_at(const Task& task, const Strategy& strategy, const Key& position) {
  if (task.program->mover(position) != strategy.player) return std::nullopt;
  Meter meter({.threads = 1});
  const auto space = reference_space(task, meter);
  Children children(*space);
  children.expand(position.data(), 1, detail::Listing::declared);
  const auto move = strategy.move(position, children, space->traits().scored);
  return move < children.size() ? move : std::nullopt;
}

}  // namespace ramify::proof
