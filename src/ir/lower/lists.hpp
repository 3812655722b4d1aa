// Lists. Ranges take no room, constant lists are tables, short ones are their items, and the rest are built in scratch
// memory.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "ir/lower/geometry.hpp"
#include "rules/model/expr.hpp"

namespace ramify::ir {

using rules::Type;

/// What a loop carries: see `Builder::loop`. `weight` is about the size of its body, in nodes of the syntax.
struct Loop {
  Carried carried;
  Scalar* done = nullptr;
  std::size_t weight = 1;
};

/// Whether a loop of so many rounds is written out.
inline bool is_unrolled(Int rounds, std::size_t weight) {
  return rounds <= 1 || (rounds <= 32 && static_cast<std::size_t>(rounds) * weight <= 700);
}

class Lists {
 public:
  Lists(Builder& builder, Geometry& geometry) : builder_(builder), geometry_(geometry) {}

  /// The first free word of scratch memory. Whoever knows that the lists made since are dead puts it back.
  Scalar top = 0;

  /// Of any type.
  Lowered constant(const rules::Value& value, Type type, bool from_level);
  /// A value of the type, whose words are to be filled in.
  Lowered blank(Type type) const;
  /// The value in a form whose words are all there is to it.
  Lowered stored(Lowered value);
  Scalar same(const Lowered& a, const Lowered& b, Type type);

  static List of(std::vector<Lowered> items);
  List range(Scalar low, Scalar high);
  /// `produce(carried, append)` appends the items, in code that carries `carried`.
  using Append = std::function<void(const Lowered&)>;
  List build(Type item, const std::function<void(const Carried&, const Append&)>& produce);
  /// Room for so many items, which hold nothing yet.
  List allocate(Type item, Scalar size);
  void put(const List& list, Scalar index, const Lowered& item);

  /// The index must be within the list.
  Lowered item(const List& list, Scalar index, Type type);
  /// -1 if it is nowhere.
  Scalar find(const List& list, const Lowered& wanted, Type type);
  void for_each(const List& list, Type item, const Loop& loop, const std::function<void(const Lowered&)>& visit);
  void count_to(Scalar count, const Loop& loop, const std::function<void(Scalar)>& visit);

 private:
  Int width(Type type) const;
  std::vector<Int> headers(std::span<const rules::Value> lists, Type type);
  Lowered fetch(const List& list, Scalar index, Type type);

  Builder& builder_;
  Geometry& geometry_;
  Scalar rounds_ = 1;            ///< The product of the counts of the loops around.
  std::optional<Scalar> spent_;  ///< Within a loop that runs until done: the address of the rounds that are charged.
};

}  // namespace ramify::ir
