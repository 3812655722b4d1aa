#include "chance/exact.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "chance/rating.hpp"
#include "support/big_number.hpp"

namespace ramify::chance {
namespace {

constexpr std::size_t most_exact_positions = 50'000;
constexpr std::size_t most_exact_bits = 256;

/// As in `Worth`, but a puzzle's chance is in `win`, and its value is the negated cost, which counts if that is 1.
struct Exact {
  mpq_class value;
  mpq_class win;
  mpq_class draw;

  bool is_small() const {
    return std::ranges::all_of(std::array{&value, &win, &draw}, [](const mpq_class* number) {
      return mpz_sizeinbase(number->get_den_mpz_t(), 2) <= most_exact_bits;
    });
  }

  bool beats(const Exact& other, Side side) const {
    if (side == Side::puzzle && (win != 1 || other.win != 1)) return win > other.win;
    return side == Side::second ? value < other.value : value > other.value;
  }
};

/// Each position in the order in which it was solved, so after its outcomes.
class ExactValues {
 public:
  explicit ExactValues(const Solver& solver)
      : solver_(solver), children_(solver.space(), detail::Children::Detail::with_odds) {}

  const Exact& operator[](const Word* key) const { return values_[solver_.store().find(key).order - 1]; }

  /// False if its numbers are not small.
  bool add(const Key& key) {
    const Side side = side_of(solver_.program(), key);
    const detail::Facts facts = solver_.space().facts(key.data(), detail::ask_ending);
    const bool ends = facts.over || (side == Side::puzzle && solver_.store().find(key.data()).chance_of_goal() == 0);
    if (!ends) children_.expand(key.data(), 1, detail::Listing::folded);
    if (!ends && children_.size() > 0) return values_.emplace_back(best_move(side)).is_small();
    const Score score = side == Side::second ? -facts.score : facts.score;
    values_.push_back(side == Side::puzzle ? Exact{0, facts.over ? 1 : 0, 0}
                                           : Exact{big_number(score), score > 0 ? 1 : 0, score == 0 ? 1 : 0});
    return true;
  }

 private:
  Exact best_move(Side side) const {
    std::vector<Exact> moves;
    for (std::size_t i = 0; i < children_.size(); ++i) {
      if (children_.odds_of(i).first) moves.emplace_back();
      const mpq_class probability = probability_of(children_.odds_of(i));
      const Exact& next = (*this)[children_.key(i)];
      moves.back().value += probability * (next.value - big_number(side == Side::puzzle ? children_.edge(i).cost : 0));
      moves.back().win += probability * next.win;
      if (next.draw != 0) moves.back().draw += probability * next.draw;
    }
    return *std::ranges::min_element(moves, [&](const Exact& a, const Exact& b) { return a.beats(b, side); });
  }

  const Solver& solver_;
  detail::Children children_;
  std::vector<Exact> values_;
};

}  // namespace

std::optional<Fractions> exact_prospect(const Solver& solver, const Key& position, Meter& meter) {
  if (solver.met_loop() || solver.store().size() > most_exact_positions) return std::nullopt;
  std::vector<Key> keys(solver.store().size());
  solver.store().for_each(
      [&](const Word* key, const Worth& worth) { keys[worth.order - 1].assign(key, key + position.size()); });
  ExactValues values(solver);
  for (const Key& key : keys) {
    meter.poll();
    if (!values.add(key)) return std::nullopt;
  }
  const Exact& exact = values[solver.space().folded(position).data()];
  const Side side = side_of(solver.program(), position);
  const mpq_class probability = side == Side::second ? mpq_class(1 - exact.win - exact.draw) : exact.win;
  const mpq_class expected = side == Side::first ? exact.value : mpq_class(-exact.value);
  if (side == Side::puzzle && probability != 1) return Fractions{probability.get_str(), std::nullopt};
  return Fractions{probability.get_str(), expected.get_str()};
}

}  // namespace ramify::chance
