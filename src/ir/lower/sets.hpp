// Sets of cells as bitboards of one or more words, with no regard to the board's shape.
#pragma once

#include <cstddef>
#include <functional>

#include "ir/lower/lowered.hpp"

namespace ramify::ir::sets {

/// The place that stands for no member.
inline Int absent(std::size_t words) { return static_cast<Int>(64 * words); }

Set empty(std::size_t words);
/// Empty unless `present`.
Set only(std::size_t words, Scalar place, Scalar present);
Set of_members(std::size_t words, const std::vector<Scalar>& members);
/// Every place below this one.
Set before(std::size_t words, Scalar place);

Set unite(const Set& a, const Set& b);
Set intersect(const Set& a, const Set& b);
Set remove(const Set& a, const Set& b);
Set toggle(const Set& a, const Set& b);
Set choose(Scalar truth, const Set& a, const Set& b);
/// Each member's place plus `by`. Those that leave the words are dropped.
Set moved(const Set& set, Scalar by);
/// The places below the lowest member, or above the highest; all, if there is none.
Set before_first(const Set& set);
Set after_last(const Set& set);

Scalar any(const Set& set);
Scalar same(const Set& a, const Set& b);
Scalar size(const Set& set);
/// For a place within the words.
Scalar test(const Set& set, Scalar place);
/// `absent` if there is none.
Scalar first(const Set& set);
Set without_first(const Set& set);
/// The lowest `count` places, in order, filled up with `absent`. Traps if there are more.
std::vector<Scalar> sorted_members(Builder& builder, Set set, std::size_t count);

}  // namespace ramify::ir::sets
