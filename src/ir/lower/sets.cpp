#include "ir/lower/sets.hpp"

#include <algorithm>
#include <utility>

namespace ramify::ir::sets {
namespace {

constexpr std::size_t most_members = 10;

Set combine(Opcode op, const Set& a, const Set& b) {
  Set merged;
  merged.words.reserve(a.words.size());
  for (std::size_t i = 0; i < a.words.size(); ++i) merged.words.push_back(apply(op, a.words[i], b.words[i]));
  return merged;
}

/// The members of `a` that `b` holds, or that it does not.
std::vector<Scalar> filtered(const Set& a, const Set& b, bool held) {
  std::vector<Scalar> kept;
  for (const Scalar place : *a.members) {
    const Scalar found = test(b, place);
    const Int none = absent(a.words.size());
    kept.push_back(held ? select(found, place, none) : select(found, none, place));
  }
  return kept;
}

bool stay_few(const Set& a, const Set& b) {
  return a.members && b.members && a.members->size() + b.members->size() <= most_members;
}

std::vector<Scalar> joined(std::vector<Scalar> a, const std::vector<Scalar>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// Replaces each word in turn with `make(word, mask)`, where the mask is all ones if the words before it were zero.
template <class Words, class Make>
void scan(Words&& words, const Make& make) {
  Scalar all_zero = 1;
  for (Scalar& word : words) {
    const Scalar next = all_zero & equal(word, 0);
    word = make(word, -std::exchange(all_zero, next));
  }
}

}  // namespace

Set empty(std::size_t words) { return {std::vector<Scalar>(words), std::vector<Scalar>{}}; }

Set only(std::size_t words, Scalar place, Scalar present) {
  Set set{{}, std::vector{select(present, place, absent(words))}};
  for (std::size_t i = 0; i < words; ++i)
    set.words.push_back((words == 1 ? present : present & equal(place >> 6, static_cast<Int>(i))) << place);
  return set;
}

Set of_members(std::size_t words, const std::vector<Scalar>& members) {
  Set set = empty(words);
  for (const Scalar place : members) set = combine(Opcode::bit_or, set, only(words, place, less(place, absent(words))));
  set.members = members;
  return set;
}

Set before(std::size_t words, Scalar place) {
  Set set;
  for (Int low = 0; low < absent(words); low += 64)
    set.words.push_back(select(less(place, low + 64), select(less(place, low), 0, (Scalar(1) << place) - 1), -1));
  return set;
}

Set unite(const Set& a, const Set& b) {
  Set set = combine(Opcode::bit_or, a, b);
  if (stay_few(a, b)) set.members = joined(*a.members, filtered(b, a, false));
  return set;
}

Set intersect(const Set& a, const Set& b) {
  Set set = combine(Opcode::bit_and, a, b);
  if (a.members || b.members) set.members = a.members ? filtered(a, b, true) : filtered(b, a, true);
  return set;
}

Set remove(const Set& a, const Set& b) {
  Set set = combine(Opcode::bit_clear, a, b);
  if (a.members) set.members = filtered(a, b, false);
  return set;
}

Set toggle(const Set& a, const Set& b) {
  Set set = combine(Opcode::bit_xor, a, b);
  if (stay_few(a, b)) set.members = joined(filtered(a, b, false), filtered(b, a, false));
  return set;
}

Set choose(Scalar truth, const Set& a, const Set& b) {
  Set set;
  for (std::size_t i = 0; i < a.words.size(); ++i) set.words.push_back(select(truth, a.words[i], b.words[i]));
  return set;
}

Set moved(const Set& set, Scalar by) {
  const auto words = static_cast<Int>(set.words.size());
  const Range range = by.range();
  if (words == 1 && within(range, {-63, 63})) return {{(set.words[0] << maximum(by, 0)) >> maximum(-by, 0)}};
  // It moves up by `whole` words, which may be negative, and by `part` bits more.
  const Int least = std::clamp<Int>(runtime::floor_divide(range.low, 64), -words - 1, words);
  const Int most = std::clamp<Int>(runtime::floor_divide(range.high, 64), -words - 1, words);
  const auto source = [&](Int word) {
    std::vector<Scalar> by_whole;
    for (Int from = word - least; from >= word - most; --from)
      by_whole.push_back(from >= 0 && from < words ? set.words[static_cast<std::size_t>(from)] : 0);
    return pick(by, by_whole, 64, least);
  };
  const Scalar part = by & 63;
  const bool may_be_whole = least != most || runtime::floor_modulo(range.low, 64) == 0;
  Set shifted;
  for (Int word = 0; word < words; ++word) {
    const Scalar below = source(word - 1);
    const Scalar carry = may_be_whole ? (below >> 1) >> (63 - part) : below >> (64 - part);
    shifted.words.push_back((source(word) << part) | carry);
  }
  return shifted;
}

Set before_first(const Set& set) {
  Set mask{set.words};
  scan(mask.words, [](Scalar word, Scalar reached) { return without(word - 1, word) & reached; });
  return mask;
}

Set after_last(const Set& set) {
  Set mask{{set.words.rbegin(), set.words.rend()}};
  scan(mask.words, [](Scalar word, Scalar reached) { return without(reached, apply(Opcode::smear_right, word)); });
  std::ranges::reverse(mask.words);
  return mask;
}

Scalar any(const Set& set) {
  Scalar all = 0;
  for (const Scalar word : set.words) all = all | word;
  return unequal(all, 0);
}

Scalar same(const Set& a, const Set& b) {
  return a.words.size() == 1 ? equal(a.words[0], b.words[0]) : !any(combine(Opcode::bit_xor, a, b));
}

Scalar size(const Set& set) {
  Scalar count = 0;
  for (const Scalar word : set.words) count = count + apply(Opcode::popcount, word);
  return count;
}

Scalar test(const Set& set, Scalar place) {
  if (!set.members || set.words.size() == 1) return (pick(place, set.words, 64) >> place) & 1;
  Scalar found = 0;
  for (const Scalar member : *set.members) found = found | equal(member, place);
  return found;
}

Scalar first(const Set& set) {
  if (set.members && set.words.size() > 1) {
    Scalar least = absent(set.words.size());
    for (const Scalar member : *set.members) least = minimum(least, member);
    return least;
  }
  std::vector<Scalar> zeros = set.words;
  scan(zeros, [](Scalar word, Scalar reached) { return apply(Opcode::trailing_zeros, word) & reached; });
  Scalar place = 0;
  for (const Scalar count : zeros) place = place + count;
  return place;
}

Set without_first(const Set& set) {
  Set rest{set.words};
  scan(rest.words, [](Scalar word, Scalar reached) { return word & (word + reached); });
  return rest;
}

std::vector<Scalar> sorted_members(Builder& builder, Set set, std::size_t count) {
  const Int none = absent(set.words.size());
  std::vector<Scalar> places;
  if (!set.members) {
    for (; places.size() < count; set = without_first(set)) places.push_back(first(set));
    builder.trap_unless(!any(set));
    return places;
  }
  for (Scalar place : *set.members) {
    for (Scalar& earlier : places) place = maximum(std::exchange(earlier, minimum(earlier, place)), place);
    places.push_back(place);
  }
  if (places.size() > count) builder.trap_unless(equal(places[count], none));
  places.resize(count, none);
  return places;
}

}  // namespace ramify::ir::sets
