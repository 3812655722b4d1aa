#include "ir/lower/lowered.hpp"

#include <algorithm>

namespace ramify::ir {

Carried Lowered::carried() {
  if (auto* point = std::get_if<Point>(this)) {
    point->on_board = false;
    return {&point->x, &point->y, &point->place};
  }
  if (auto* list = std::get_if<List>(this)) {
    *list = {list->storage, list->base, list->size};
    return {&list->storage, &list->base, &list->size};
  }
  auto* set = std::get_if<Set>(this);
  if (set == nullptr) return {&std::get<Scalar>(*this)};
  set->members.reset();
  Carried words;
  for (Scalar& word : set->words) words.push_back(&word);
  return words;
}

std::vector<Scalar> Lowered::words() const {
  Lowered copy = *this;
  std::vector<Scalar> all;
  for (const Scalar* word : copy.carried()) all.push_back(*word);
  return all;
}

void assign(Lowered& target, const Lowered& value) {
  if (auto* set = std::get_if<Set>(&target)) {
    std::ranges::copy(value.set().words, set->words.begin());
    set->members = value.set().members;
  } else {
    target = value;
  }
}

namespace checked {

Scalar add(Builder& builder, Scalar a, Scalar b) {
  builder.trap_unless(!apply(Opcode::add_overflows, a, b));
  return a + b;
}

Scalar subtract(Builder& builder, Scalar a, Scalar b) {
  builder.trap_unless(!apply(Opcode::subtract_overflows, a, b));
  return a - b;
}

Scalar multiply(Builder& builder, Scalar a, Scalar b) {
  builder.trap_unless(!apply(Opcode::multiply_overflows, a, b));
  return a * b;
}

Scalar divide(Builder& builder, Scalar a, Scalar b) {
  builder.trap_unless(unequal(b, 0) & (unequal(a, INT64_MIN) | unequal(b, -1)));
  return a / b;
}

Scalar modulo(Builder& builder, Scalar a, Scalar b) {
  builder.trap_unless(unequal(b, 0));
  return a % b;
}

Scalar at_least(Builder& builder, Scalar a, Int low) { return builder.checked(a, {low, INT64_MAX}, !less(a, low)); }

Scalar index(Builder& builder, Scalar a, Scalar size) {
  return builder.checked(a, {0, std::max<Int>(1, size.range().high) - 1}, is_index(a, size));
}

Scalar between(Builder& builder, Scalar a, Scalar low, Scalar high) {
  return builder.checked(a, {low.range().low, high.range().high}, (!less(a, low)) & !less(high, a));
}

}  // namespace checked
}  // namespace ramify::ir
