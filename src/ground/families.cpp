#include "ground/families.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "rules/runtime/bits.hpp"

namespace ramify::rules {
namespace {

constexpr std::size_t most_families = 64;

/// The operator as a family of one, not yet turned.
std::optional<Family> pattern_of(const Model& model, const std::vector<GroundVariable>& vars, const Operator& move) {
  const std::vector<std::uint64_t> blank(model.words);
  Family family{blank, blank, blank, 0, move.again, move.cost, 0};
  for (const Condition& condition : move.conditions) {
    const GroundVariable& var = vars[condition.var];
    if (condition.allowed.count() != 1) return std::nullopt;
    std::uint64_t code = 0;
    while (!condition.allowed[code]) ++code;
    if (var.variable == GroundVariable::mover) {
      family.mover = static_cast<int>(code);
    } else {
      runtime::put_bits(family.ones.data(), var.offset, var.bits, code);
      runtime::put_bits(family.zeros.data(), var.offset, var.bits, ~code & runtime::low_bits(var.bits));
    }
  }
  for (const Effect& effect : move.effects) {
    const GroundVariable& var = vars[effect.var];
    if (var.variable == GroundVariable::mover) continue;
    const bool was_known = std::ranges::find(move.conditions, effect.var, &Condition::var) != move.conditions.end();
    if (effect.source || !was_known) return std::nullopt;
    const std::uint64_t before = runtime::get_bits(family.ones.data(), var.offset, var.bits);
    runtime::put_bits(family.flips.data(), var.offset, var.bits, before ^ effect.codes[0]);
  }
  return family;
}

void turn_to_anchor(Family& family) {
  const auto first = std::ranges::find_if(family.flips, [](std::uint64_t word) { return word != 0; });
  const int anchor = first == family.flips.end() ? 0 : std::countr_zero(*first);
  for (auto* pattern : {&family.ones, &family.zeros, &family.flips}) {
    for (std::uint64_t& word : *pattern) word = std::rotr(word, anchor);
  }
  family.anchors = std::uint64_t{1} << anchor;
}

auto shape_of(const Family& family) {
  return std::tie(family.ones, family.zeros, family.flips, family.mover, family.again, family.cost);
}

}  // namespace

std::optional<std::vector<Family>> find_families(const Model& model, const Operators& operators) {
  std::vector<Family> families;
  for (const Operator& move : operators.moves) {
    std::optional<Family> one = pattern_of(model, operators.vars, move);
    if (!one) return std::nullopt;
    turn_to_anchor(*one);
    // Two moves may be alike in every way. They are still two, so they go in different families.
    const auto family = std::ranges::find_if(families, [&](const Family& other) {
      return shape_of(other) == shape_of(*one) && (other.anchors & one->anchors) == 0;
    });
    if (family != families.end()) {
      family->anchors |= one->anchors;
    } else if (families.size() < most_families) {
      families.push_back(std::move(*one));
    } else {
      return std::nullopt;
    }
  }
  return families;
}

}  // namespace ramify::rules
