#include "chance/solver.hpp"

#include <algorithm>
#include <utility>

namespace ramify::chance {
namespace {

/// Half of the tolerance that is promised, since B's chance is worked out from two figures.
constexpr float enough = 4.9e-10F;

Side side_after(Side side, const Arc& arc) {
  if (side == Side::puzzle || arc.again) return side;
  return side == Side::first ? Side::second : Side::first;
}

}  // namespace

Side side_of(const rules::Program& program, const Key& position) {
  if (!program.is_game()) return Side::puzzle;
  return program.mover(position) == 0 ? Side::first : Side::second;
}

Solver::Solver(const Task& task, Meter& meter, Reach reach)
    : program_(*task.program),
      meter_(meter),
      space_(task.outcome_space(meter)),
      words_(space_->words()),
      questions_(detail::ask_ending |
                 (reach == Reach::pruned && space_->traits().has_dead && !program_.is_game() ? detail::ask_dead : 0)),
      children_(*space_, detail::Children::Detail::with_odds),
      ticker_(meter),
      components_(component_solver(meter, program_.is_scored(), precision_)),
      store_(meter, words_, program_.is_game()),
      open_(meter),
      open_keys_(meter),
      arcs_(meter),
      arc_keys_(meter),
      path_(meter),
      finished_(meter),
      members_(meter) {}

void Solver::describe(Result& result) const {
  result.stats.algorithm = Algorithm::expectimax;
  result.stats.why = why_expectimax;
  if (space_->traits().folds) detail::assume(result, "symmetry");
  if ((questions_ & detail::ask_dead) != 0) detail::assume(result, "dead");
}

Worth Solver::worth(const Key& position) {
  const Key key = space_->folded(position);
  if (const Worth known = store_.find(key.data()); known.order != 0) return known;
  search(key.data(), side_of(program_, position));
  if (store_.find(key.data()).error > enough && met_loop_ && precision_ == Precision::usual) {
    precision_ = Precision::utmost;
    components_ = component_solver(meter_, program_.is_scored(), precision_);
    store_ = Store(meter_, words_, program_.is_game());
    order_ = 0;
    search(key.data(), side_of(program_, position));
  }
  return store_.find(key.data());
}

void Solver::search(const Word* root, Side side) {
  enter(root, side);
  while (!path_.empty()) {
    const std::uint32_t place = path_.back();
    if (!follow_arcs(place)) continue;
    path_.pop_back();
    const Open open = open_[place];
    if (open.lowest < place) {
      finished_.push_back(place);
      Open& parent = open_[path_.back()];
      parent.lowest = std::min(parent.lowest, open.lowest);
      continue;
    }
    open.loops ? close_component(place) : close_alone(place);
    open_.resize(place);
    open_keys_.resize(place * words_);
    arcs_.resize(open.begin);
    arc_keys_.resize(open.begin * words_);
  }
}

bool Solver::enter(const Word* key, Side side) {
  ticker_.tick();
  const detail::Facts facts = space_->facts(key, questions_);
  const bool ends = facts.over || facts.dead;
  if (!ends) children_.expand(key, 1, detail::Listing::folded);
  if (ends || children_.size() == 0) {
    settle(key, worth_of_ending(side == Side::puzzle ? Score{facts.over} : facts.score, side));
    return false;
  }
  const std::size_t count = children_.size();
  for (std::size_t i = 0; i < count; ++i) store_.prefetch(children_.key(i));
  if (open_.size() + 1 == open_mark) throw detail::Stopped(detail::Limit::memory);
  const auto place = static_cast<std::uint32_t>(open_.size());
  store_.put(key, {.order = open_mark | place});
  open_keys_.append(key, words_);  // Before `arc_keys_` moves, which holds the key.
  open_.push_back({arcs_.size(), arcs_.size() + count, arcs_.size(), place, 0, side, false});
  path_.push_back(place);
  arc_keys_.append(children_.key(0), count * words_);
  arcs_.resize(arcs_.size() + count);
  Arc* arc = arcs_.end() - count;
  for (std::size_t i = 0; i < count; ++i, ++arc) {
    arc->odds = children_.odds_of(i);
    arc->cost = side == Side::puzzle ? children_.edge(i).cost : 0;
    arc->again = children_.edge(i).again;
  }
  return true;
}

bool Solver::follow_arcs(std::uint32_t place) {
  for (Open& open = open_[place]; open.next < open.end;) {
    const Word* const key = &arc_keys_[open.next * words_];
    Arc& arc = arcs_[open.next];
    arc.worth = store_.find(key);
    if (arc.worth.order == 0) {
      if (enter(key, side_after(open.side, arc))) return false;
      continue;
    }
    if (arc.worth.order >= open_mark) {
      arc.inner = arc.worth.order - open_mark;
      open.lowest = std::min(open.lowest, arc.inner);
      open.loops = true;
    }
    ++open.next;
  }
  return true;
}

std::uint32_t Solver::take_orders(std::size_t count) {
  if (order_ + count >= open_mark) throw detail::Stopped(detail::Limit::memory);
  return std::exchange(order_, static_cast<std::uint32_t>(order_ + count));
}

void Solver::settle(const Word* key, Worth worth) {
  worth.order = take_orders(1) + 1;
  store_.put(key, worth);
}

void Solver::close_alone(std::uint32_t place) {
  const Open& open = open_[place];
  move_worths_.clear();
  for (Arcs arcs = arcs_of(open); !arcs.empty();) move_worths_.push_back(worth_of_move(take_move(arcs), open.side));
  settle(&open_keys_[place * words_], best_of(move_worths_, open.side));
}

void Solver::close_component(std::uint32_t root) {
  met_loop_ = true;
  finished_.push_back(root);
  const std::size_t size = open_.size() - root;
  const std::span<const std::uint32_t> places(finished_.end() - size, size);
  members_.clear();
  for (const std::uint32_t place : places) {
    open_[place].member = static_cast<std::uint32_t>(members_.size());
    members_.push_back({arcs_of(open_[place]), open_[place].side});
  }
  for (Arc& arc : std::span(arcs_.begin() + open_[root].begin, arcs_.end())) {
    if (arc.inner != outside) arc.inner = open_[arc.inner].member;
  }
  for (const std::uint32_t place : places) store_.prefetch(&open_keys_[place * words_]);
  components_->solve({members_.data(), size}, take_orders(size));
  for (std::size_t i = 0; i < size; ++i) store_.put(&open_keys_[places[i] * words_], members_[i].worth);
  finished_.resize(finished_.size() - size);
}

}  // namespace ramify::chance
