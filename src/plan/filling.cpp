#include "plan/filling.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "derive/repeats.hpp"

namespace ramify {

namespace {

bool has_one_cost(const rules::Model& model) {
  std::set<Cost> costs;
  for (const rules::Rule& rule : model.rules) {
    if (std::ranges::count(rule.body, rules::Statement::Verb::cost, &rules::Statement::verb) == 0) costs.insert(1);
    rules::for_each_statement(rule.body, [&](const rules::Statement& statement) {
      if (statement.verb == rules::Statement::Verb::cost)
        costs.insert(statement.args[0].is_constant() ? statement.args[0].value.number() : 0);
    });
  }
  return costs.size() == 1 && *costs.begin() > 0;
}

}  // namespace

bool seems_to_fill(const rules::Model& model, const detail::Space& space) {
  if (!has_one_cost(model)) return false;
  // A number by itself may be counting the moves.
  Key watched(space.words(), ~detail::Word{0});
  for (const rules::Variable& variable : model.variables) {
    if (!variable.is_array && variable.type.is_number())
      rules::runtime::put_bits(watched.data(), variable.offset, variable.bits, 0);
  }
  std::minstd_rand random(1);
  detail::Children children(space);
  bool has_filled = false;
  for (int play = 0; play < 4; ++play) {
    Key at = space.start();
    for (std::size_t moves = 0; !space.facts(at.data(), detail::ask_ending).over; ++moves) {
      children.expand(at.data(), 1, detail::Listing::declared);
      if (children.size() == 0) break;
      const Key next = children.copy(random() % children.size());
      for (std::size_t i = 0; i < at.size(); ++i) {
        if (((at[i] ^ space.start()[i]) & (at[i] ^ next[i]) & watched[i]) != 0) return false;
        has_filled = has_filled || ((at[i] ^ next[i]) & watched[i]) != 0;
      }
      if (std::exchange(at, next) == next || moves > 64 * at.size() + 256) return false;
    }
  }
  return has_filled;
}

std::vector<Key> path_of(const detail::Space& space, const derive::Choices& choices) {
  std::vector<Key> path{space.start()};
  detail::Children children(space);
  for (const std::size_t choice : choices) {
    children.expand(path.back().data(), 1, detail::Listing::declared);
    if (choice >= children.size()) throw std::logic_error("a fault in Ramify: its solution cannot be played");
    path.push_back(children.copy(choice));
  }
  return path;
}

void Filling::advance(std::uint64_t positions) {
  constexpr std::uint64_t credit = 1'500'000;
  constexpr std::uint64_t bytes_a_step = 16;
  const std::uint64_t most_steps = std::min<std::uint64_t>(64'000'000, meter_.budget().memory / bytes_a_step);
  if (most_steps < credit) return;
  const rules::Model& model = task_.program->model();
  const std::uint64_t steps = std::clamp(8 * std::min(positions, most_steps), has_credit_ ? credit : 0, most_steps);
  if (found_ || positions < first_look || steps < credit || steps < std::min(4 * tried_, most_steps) || steps == tried_)
    return;
  const bool may_fill = tried_ > 0 || seems_to_fill(model, space_);
  tried_ = most_steps;
  if (!may_fill) return;
  objection_ = "the moves do not take their turns in a fixed order, or do not only conflict in pairs";
  std::uint64_t spent = 0;
  auto counted = rules::find_counted_operators(model, derive::ExactCover::most_options, {steps, &meter_, &spent});
  if (spent > steps) tried_ = steps;  // More steps help only if they ran out.
  const auto cover = counted ? derive::as_exact_cover(std::move(*counted), task_.start) : std::nullopt;
  const bool picks = model.rules.at(0).unfilled.has_value();
  // A `fill` has chosen its order with more care than to take the first.
  if (cover && !found_.emplace(*cover, picks ? &space_ : nullptr).reorders() && picks) found_.reset();
  if (!found_) rules::note_wasted(rules::Analysis::filling, model);
}

detail::Offer Filling::offer() const {
  using detail::Offer;
  if (!found_) return {detail::Technique::backtracking, Offer::Fit::none, objection_};
  return {detail::Technique::backtracking, Offer::Fit::good,
          found_->reorders()
              ? "the moves only fill things in and conflict in pairs, so the most constrained choice goes first"
              : "the moves only fill things in and conflict in pairs, so masks tell which are left",
          Algorithm::dfs, first_look};
}

bool Filling::solve(detail::Route& route) const {
  std::optional<derive::Choices> choices;
  try {
    choices = found_.value().shortest(meter_);
  } catch (const derive::Abandoned&) {
    return false;
  }
  if (!choices) {
    route.status = Status::unsolvable;
    route.reason = "every way to fill things in was tried";
    return true;
  }
  route.path = path_of(space_, *choices);
  route.status = Status::solved;
  route.optimal = true;
  return true;
}

}  // namespace ramify
