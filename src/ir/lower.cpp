#include "ir/lower.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "ir/lower/moves.hpp"

namespace ramify::ir {
namespace {

using Yields = std::vector<Scalar>;

Yields lower_ending(Expressions& code) {
  const rules::Model& model = code.model;
  if (!model.is_game) return {code.number(*model.goal), 0};
  Scalar over = 0;
  Scalar score = model.stuck_score;
  for (const rules::Ending& ending : model.endings) {
    code.builder.when(!over, {&over, &score}, [&] {
      over = code.number(ending.condition);
      code.builder.when(over, {&score}, [&] {
        score = code.number(ending.score);
        const Scalar negated = checked::subtract(code.builder, 0, score);
        if (ending.is_margin) score = select(code.state.mover(), negated, score);
      });
      code.lists.top = 0;
    });
  }
  return {over, score};
}

Yields lower_bounds(Expressions& code, const Expr& bounds) {
  const List scores = code.lower(bounds).list();
  const auto at = [&](Scalar index) {
    return code.lists.item(scores, checked::index(code.builder, index, scores.size), {}).number();
  };
  return {at(0), at(scores.size - 1)};
}

Yields lower_key(Expressions& code, const std::vector<Expr>& parts) {
  Yields words;
  for (const Expr& part : parts) {
    std::ranges::copy(code.lower(part).words(), std::back_inserter(words));
    code.lists.top = 0;
  }
  return words;
}

/// The anchors at which the family's move is legal.
Scalar legal_anchors(Builder& builder, const rules::Family& family) {
  Scalar legal = static_cast<Int>(family.anchors);
  for (std::size_t word = 0; word < family.ones.size(); ++word) {
    for (Word tested = family.ones[word] | family.zeros[word]; tested != 0; tested &= tested - 1) {
      const int bit = std::countr_zero(tested);
      const Scalar turned = apply(Opcode::rotate_left, builder.key(static_cast<Int>(word)), (64 - bit) % 64);
      legal = ((family.zeros[word] >> bit) & 1) != 0 ? without(legal, turned) : legal & turned;
    }
  }
  return legal;
}

/// Adds the bits that it flips at each of the 64 anchors to `flips`.
void lower_family(Expressions& code, const rules::Family& family, std::vector<std::vector<Word>>& flips) {
  const rules::Model& model = code.model;
  std::vector<Word> turn(model.words);
  if (model.is_game && !family.again) runtime::put_bits(turn.data(), model.mover_offset, 1, 1);
  const Int first_flip = std::ssize(flips);
  for (int anchor = 0; anchor < 64; ++anchor) {
    std::vector<Word>& flip = flips.emplace_back(turn);
    for (std::size_t word = 0; word < model.words; ++word) flip[word] ^= std::rotl(family.flips[word], anchor);
  }
  code.builder.when(model.is_game ? equal(code.state.mover(), family.mover) : 1, {}, [&] {
    Scalar legal = legal_anchors(code.builder, family);
    code.builder.loop(apply(Opcode::popcount, legal), {&legal}, nullptr, [&](Scalar /*round*/) {
      const Scalar anchor = apply(Opcode::trailing_zeros, legal);
      legal = legal & (legal - 1);
      std::vector<Scalar> child{family.cost, family.again ? 1 : 0, 0, anchor + first_flip, 1, 1, 1};
      for (std::size_t word = 0; word < model.words; ++word) {
        const Scalar flipped = apply(Opcode::rotate_left, static_cast<Int>(family.flips[word]), anchor);
        child.push_back(code.state.key()[word] ^ flipped ^ static_cast<Int>(turn[word]));
      }
      code.builder.emit(std::move(child));
    });
  });
}

void add_function(Expressions& code, Function which, const std::function<Yields()>& body) {
  code.builder.function(which, [&] {
    code.state.reset();
    code.lists.top = 0;
    return body();
  });
}

}  // namespace

std::optional<Module> lower(const rules::Model& model, const Layout& layout, const LoweringOptions& options) try {
  Expressions code(model, layout, options.binding);
  for (const Order order : {Order::declared, Order::quickest}) {
    if (order == Order::quickest && !has_quicker_order(model)) continue;
    add_function(code, order == Order::declared ? Function::moves : Function::unordered_moves, [&] {
      lower_moves(code, order, options.unpacks_arrays);
      return Yields{};
    });
  }
  add_function(code, Function::ending, [&] { return lower_ending(code); });
  const rules::Hints none;
  const rules::Hints& hints = options.hints ? model.hints : none;
  if (hints.dead) add_function(code, Function::dead, [&] { return Yields{code.number(*hints.dead)}; });
  if (hints.estimate) add_function(code, Function::estimate, [&] { return Yields{code.number(*hints.estimate)}; });
  if (hints.progress) add_function(code, Function::progress, [&] { return Yields{code.number(*hints.progress)}; });
  if (hints.bounds) add_function(code, Function::bounds, [&] { return lower_bounds(code, *hints.bounds); });
  if (!hints.key.empty()) add_function(code, Function::key, [&] { return lower_key(code, hints.key); });
  return std::move(code.builder).finish(layout.words());
} catch (const NotLowered&) {
  return std::nullopt;
}

std::optional<Int> largest_score(const rules::Model& model) try {
  const Layout layout = Layout::standard(model);
  Expressions code(model, layout, Binding::literals);
  Range scores{};
  add_function(code, Function::ending, [&] {
    Yields yields = lower_ending(code);
    scores = yields[1].range();
    return yields;
  });
  return std::max(scores.high, -std::max(scores.low, -INT64_MAX));
} catch (const NotLowered&) {
  return std::nullopt;
}

Module lower(const rules::Model& model, const std::vector<rules::Family>& families) {
  const Layout layout = Layout::standard(model);
  Expressions code(model, layout, Binding::literals);
  std::vector<std::vector<Word>> flips;
  add_function(code, Function::unordered_moves, [&] {
    for (const rules::Family& family : families) lower_family(code, family, flips);
    return Yields{};
  });
  Module module = std::move(code.builder).finish(layout.words());
  module.flips = std::move(flips);
  return module;
}

}  // namespace ramify::ir
