#include "plan/backward.hpp"

#include <vector>

#include "games/derived_hints.hpp"
#include "plan/digits.hpp"

namespace ramify {
namespace {

/// With fewer ranks, comparing the sides in each position costs less than a proof that they are alike.
constexpr Word worth_a_proof = Word{1} << 20;
constexpr std::uint64_t steps_for_sides = 500'000;

/// The digits as one number, if that fits a word.
std::optional<detail::BitWeights> ranks_of(const rules::Model& model) {
  const Digits digits(model);
  std::vector<Word> weights(digits.size());
  Word weight = 1;
  for (std::size_t digit = digits.size(); digit-- > 0;) {
    weights[digit] = weight;
    if (__builtin_mul_overflow(weight, detail::DoubleWord{digits.largest(digit)} + 1, &weight)) return std::nullopt;
  }
  return digits.weigh(weights);
}

}  // namespace

std::optional<detail::Sides> sides_of(const rules::Model& model) {
  if (!model.is_game) return std::nullopt;
  detail::Sides sides(model.mover_offset);
  for (const rules::Variable& variable : model.variables) {
    if (!variable.index_type.is(rules::Kind::player) || variable.size() != 2) continue;
    if (!variable.has_one_range()) return std::nullopt;
    sides.pair(variable.offset_of(0), variable.offset_of(1), variable.bits);
  }
  return sides;
}

std::unique_ptr<detail::Retrograde> solve_backward(const rules::Program& program, const detail::Space& space,
                                                   detail::Meter& meter) {
  const rules::Model& model = program.model();
  detail::KeyShape shape{ranks_of(model), sides_of(model)};
  shape.proves_sides = [&] {
    if (!shape.sides || (shape.ranks && shape.ranks->most() < worth_a_proof)) return false;
    const rules::Operators* const operators = operators_of(program, {steps_for_sides, &meter});
    return operators != nullptr && games::are_sides_alike(model, *shape.sides, *operators, {steps_for_sides, &meter});
  };
  return std::make_unique<detail::Retrograde>(space, meter, shape);
}

}  // namespace ramify
