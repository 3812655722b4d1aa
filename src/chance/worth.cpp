#include "chance/worth.hpp"

#include <algorithm>
#include <limits>

namespace ramify::chance {
namespace {

using Wide = long double;

/// The mover wants it high.
double own_value(const Worth& worth, Side side) { return side == Side::second ? -worth.value : worth.value; }

/// A puzzle's certain goal is better than any chance of one.
bool is_of_higher_kind(const Worth& a, const Worth& b, Side side) {
  return side == Side::puzzle && a.is_certain() && !b.is_certain();
}

struct Mean {
  Wide value = 0;
  Wide error = 0;
};

/// `figure(arc)` gives a value with its error. The mean's error covers this sum's rounding, and that to a double.
template <class Figure>
Mean mean_of(Arcs move, const Figure& figure) {
  Mean mean;
  Wide size = 0;
  Score total = 1;
  Wide unit = 1;
  for (const Arc& arc : move) {
    if (arc.odds.total != total) {
      total = arc.odds.total;
      unit = 1 / static_cast<Wide>(total);
    }
    const Wide probability = unit * static_cast<Wide>(arc.odds.weight);
    const Mean term = figure(arc);
    mean.value += probability * term.value;
    mean.error += probability * term.error;
    size += probability * std::abs(term.value);
  }
  mean.error += size * ((static_cast<Wide>(move.size() + 4) * std::numeric_limits<Wide>::epsilon()) +
                        (std::numeric_limits<double>::epsilon() / 2));
  return mean;
}

Worth worth_in_puzzle(Arcs move) {
  if (std::ranges::all_of(move, [](const Arc& arc) { return arc.worth.is_certain(); })) {
    const Mean cost = mean_of(
        move, [](const Arc& arc) { return Mean{static_cast<Wide>(arc.cost) - arc.worth.value, arc.worth.error}; });
    return {-static_cast<double>(cost.value), rounded_up(cost.error)};
  }
  const Mean chance = mean_of(move, [](const Arc& arc) {
    return arc.worth.is_certain() ? Mean{1, 0} : Mean{arc.worth.value, arc.worth.error};
  });
  const bool hopeless = std::ranges::all_of(move, [](const Arc& arc) { return arc.worth.chance_of_goal() == 0; });
  return hopeless ? Worth{} : Worth{uncertain(chance.value), rounded_up(chance.error + (chance.value * 0x1p-52L))};
}

}  // namespace

float rounded_up(long double error) {
  return error == 0 ? 0 : std::max(static_cast<float>(error * (1 + 0x1p-22L)), std::numeric_limits<float>::min());
}

double uncertain(long double chance) {
  return std::clamp(static_cast<double>(chance), std::numeric_limits<double>::min(), 1 - 0x1p-53);
}

Worth worth_of_ending(Score score, Side side) {
  if (side == Side::puzzle) return {score != 0 ? -0.0 : 0.0};
  const auto value = static_cast<double>(side == Side::first ? score : -score);
  const float error = std::abs(value) < 0x1p53 ? 0 : rounded_up(std::abs(value) * 0x1p-53);
  return {value, error, 0, value > 0 ? 1.0 : 0.0, score == 0 ? 1.0 : 0.0};
}

Worth worth_of_move(Arcs move, Side side) {
  if (side == Side::puzzle) return worth_in_puzzle(move);
  if (move.size() == 1) return move[0].worth;
  Worth worth;
  for (double Worth::* const figure : {&Worth::value, &Worth::win, &Worth::draw}) {
    const Mean mean = mean_of(move, [&](const Arc& arc) { return Mean{arc.worth.*figure, arc.worth.error}; });
    worth.*figure = static_cast<double>(mean.value);
    worth.error = std::max(worth.error, rounded_up(mean.error));
  }
  return worth;
}

Worth best_of(std::span<const Worth> moves, Side side) {
  Worth best = moves[0];
  for (const Worth& move : moves.subspan(1)) {
    if (is_of_higher_kind(move, best, side)) best = move;
    if (is_of_higher_kind(best, move, side)) continue;
    if (own_value(move, side) > own_value(best, side)) best.value = move.value;
    best.error = std::max(best.error, move.error);
  }
  if (side == Side::puzzle) return best;
  const Worth& first = *std::ranges::find_if(moves, [&](const Worth& move) { return is_as_good(move, best, side); });
  best.win = first.win;
  best.draw = first.draw;
  return best;
}

bool is_as_good(const Worth& move, const Worth& best, Side side) {
  if (is_of_higher_kind(best, move, side)) return false;
  if (side == Side::puzzle && move.chance_of_goal() == 0) return best.chance_of_goal() == 0;
  return own_value(best, side) - own_value(move, side) <= double{move.error} + best.error;
}

bool must_advance(const Worth& worth, Side side) {
  return side == Side::puzzle ? worth.chance_of_goal() > 0 : own_value(worth, side) > worth.error;
}

bool would_stall(const Worth& worth, Side side) {
  return side != Side::puzzle && own_value(worth, side) < -worth.error;
}

Prospect prospect_of(const Worth& worth, Side side) {
  if (side == Side::puzzle) {
    return {worth.chance_of_goal(), worth.is_certain() ? std::optional(-worth.value) : std::nullopt, worth.error};
  }
  const double expected = own_value(worth, side) + 0.0;  // Never -0.
  if (side == Side::first) return {std::clamp(worth.win, 0.0, 1.0), expected, worth.error};
  return {std::clamp(1 - worth.win - worth.draw, 0.0, 1.0), expected,
          worth.error == 0 ? 0 : (2.0 * worth.error) + std::numeric_limits<double>::epsilon()};
}

}  // namespace ramify::chance
