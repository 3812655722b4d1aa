#include "chance/component.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "chance/iteration.hpp"

namespace ramify::chance {
namespace {

template <class Test>
bool any_move(Arcs arcs, const Test& test) {
  while (!arcs.empty()) {
    if (test(take_move(arcs))) return true;
  }
  return false;
}

template <class Real>
class IteratedComponents final : public ComponentSolver {
 public:
  IteratedComponents(detail::Meter& meter, bool scored, Real width)
      : meter_(meter), scored_(scored), width_(width), iteration_(meter) {}

  void solve(std::span<Member> members, std::uint32_t order) override {
    members_ = members;
    const bool is_puzzle = members[0].side == Side::puzzle;
    is_puzzle ? value_puzzle() : value_game();
    choose_moves(order);
    if (!is_puzzle) follow_best_play();
  }

 private:
  using Fixed = std::optional<double>;

  /// Sets one figure of the members that `takes` any move of. `exit` is as for `Iteration`, and an outcome outside
  /// passes on no more than its own error.
  template <class Takes, class Exit>
  void iterate(double Worth::* figure, Real endless, const Takes& takes, const Exit& exit) {
    const bool costs = endless == Iteration<Real>::never;
    float inherited = 0;
    takes_part_.assign(members_.size(), false);
    iteration_.clear();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      iteration_.add_position(members_[i].side != Side::second);
      for (Arcs arcs = members_[i].arcs; !arcs.empty();) {
        const Arcs move = take_move(arcs);
        if (!takes(i, move)) continue;
        takes_part_[i] = true;
        iteration_.add_move(move, costs, exit);
        for (const Arc& arc : move) {
          const bool is_exact = members_[i].side == Side::puzzle && !costs && arc.worth.is_certain();
          if (arc.inner == outside && !is_exact) inherited = std::max(inherited, arc.worth.error);
        }
      }
    }
    iteration_.solve(endless, width_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (!takes_part_[i]) continue;
      const auto [low, high] = iteration_[i];
      Worth& worth = members_[i].worth;
      auto value = static_cast<double>((low + high) / 2);
      if (costs) value = -std::abs(value);
      if (members_[i].side == Side::puzzle && !costs && high > 0) value = uncertain(value);
      worth.*figure = value;
      const long double own = std::max(high - value, value - low);
      worth.error = std::max(worth.error, rounded_up(inherited + own));
    }
  }

  static auto outer(double Worth::* figure) {
    return [figure](const Arc& arc) { return arc.inner == outside ? Fixed(arc.worth.*figure) : std::nullopt; };
  }

  void value_game() {
    iterate(&Worth::value, 0, [](std::size_t /*member*/, Arcs /*move*/) { return true; }, outer(&Worth::value));
  }

  bool is_certain(const Arc& arc) const { return arc.inner == outside ? arc.worth.is_certain() : certain_[arc.inner]; }
  bool is_safe(Arcs move) const {
    return std::ranges::all_of(move, [&](const Arc& arc) { return is_certain(arc); });
  }

  /// The largest set from which a goal can be reached by moves that never leave it for an uncertain position.
  void find_certain() {
    certain_.assign(members_.size(), true);
    for (std::vector<bool> reaches;; certain_ = reaches) {
      reaches.assign(members_.size(), false);
      const auto nears = [&](const Arc& arc) { return arc.inner == outside || reaches[arc.inner]; };
      for (bool grew = true; std::exchange(grew, false); meter_.poll()) {
        for (std::size_t i = 0; i < members_.size(); ++i) {
          if (reaches[i] || !certain_[i]) continue;
          reaches[i] =
              any_move(members_[i].arcs, [&](Arcs move) { return is_safe(move) && std::ranges::any_of(move, nears); });
          grew = grew || reaches[i];
        }
      }
      if (reaches == certain_) return;
    }
  }

  void value_puzzle() {
    find_certain();
    iterate(
        &Worth::value, Iteration<Real>::never,
        [&](std::size_t member, Arcs move) { return certain_[member] && is_safe(move); }, outer(&Worth::value));
    iterate(
        &Worth::value, 0, [&](std::size_t member, Arcs /*move*/) { return !certain_[member]; },
        [&](const Arc& arc) { return is_certain(arc) ? Fixed(1) : outer(&Worth::value)(arc); });
  }

  /// The member's best moves.
  std::span<const Arcs> best_moves(std::size_t member) const {
    return std::span(best_).subspan(best_ends_[member], best_ends_[member + 1] - best_ends_[member]);
  }

  void list_best_moves() {
    best_.clear();
    best_ends_.assign(1, 0);
    std::vector<Arcs> moves;
    std::vector<Worth> worths;
    for (const Member& member : members_) {
      moves.clear();
      worths.clear();
      for (Arc& arc : member.arcs) {
        if (arc.inner != outside) arc.worth = members_[arc.inner].worth;
      }
      for (Arcs arcs = member.arcs; !arcs.empty();)
        worths.push_back(worth_of_move(moves.emplace_back(take_move(arcs)), member.side));
      const Worth best = best_of(worths, member.side);
      for (std::size_t i = 0; i < moves.size(); ++i) {
        if (is_as_good(worths[i], best, member.side)) best_.push_back(moves[i]);
      }
      best_ends_.push_back(best_.size());
    }
  }

  /// A move that keeps the value may only put off the end. So a member is settled once it has a best move with a
  /// settled outcome; or, if it would like to stall, once it has no other. A first best move is given the first chance.
  void choose_moves(std::uint32_t order) {
    list_best_moves();
    const std::size_t last = order + members_.size();
    const auto advances = [&](Arcs move) {
      return std::ranges::any_of(
          move, [&](const Arc& arc) { return arc.inner == outside || members_[arc.inner].worth.order != 0; });
    };
    enum class Choice : std::uint8_t { first, any, forced };
    const auto settle = [&](Choice choice) {
      const std::uint32_t before = order;
      for (std::size_t i = 0; i < members_.size(); ++i) {
        Member& member = members_[i];
        if (member.worth.order != 0) continue;
        const std::span<const Arcs> moves = best_moves(i);
        auto move = moves.begin();
        if (choice != Choice::forced && must_advance(member.worth, member.side)) {
          move = std::ranges::find_if(moves, advances);
          if (move == moves.end() || (choice == Choice::first && move != moves.begin())) continue;
        }
        if (choice != Choice::forced && would_stall(member.worth, member.side) && !std::ranges::all_of(moves, advances))
          continue;
        member.chosen = static_cast<std::size_t>(move->data() - member.arcs.data());
        member.worth.order = ++order;
      }
      return order != before;
    };
    while (order < last && (settle(Choice::first) || settle(Choice::any))) meter_.poll();
    settle(Choice::forced);  // Values within their errors of 0 may leave some.
  }

  /// Without margins, the expected score and the chance of a draw give that of a win.
  void follow_best_play() {
    const auto is_chosen = [&](std::size_t member, Arcs move) {
      return move.data() == &members_[member].arcs[members_[member].chosen];
    };
    iterate(&Worth::draw, 1, is_chosen, outer(&Worth::draw));
    if (scored_) {
      iterate(&Worth::win, 0, is_chosen, outer(&Worth::win));
      return;
    }
    for (Member& member : members_) {
      Worth& worth = member.worth;
      worth.win = (1 - worth.draw + worth.value) / 2;
      worth.error = rounded_up(worth.error + 0x1p-52L);
    }
  }

  detail::Meter& meter_;
  bool scored_;
  Real width_;
  Iteration<Real> iteration_;
  std::span<Member> members_;
  std::vector<bool> takes_part_;
  std::vector<bool> certain_;
  std::vector<Arcs> best_;
  std::vector<std::size_t> best_ends_;
};

}  // namespace

std::unique_ptr<ComponentSolver> component_solver(detail::Meter& meter, bool scored, Precision precision) {
  if (precision == Precision::usual) return std::make_unique<IteratedComponents<double>>(meter, scored, 2e-12);
  return std::make_unique<IteratedComponents<long double>>(meter, scored, 1e-17L);
}

}  // namespace ramify::chance
