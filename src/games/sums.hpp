// Sums of a game's parts, each numbered once. A small part is replaced by its canonical value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/canonical.hpp"
#include "games/token_game.hpp"

namespace ramify::games {

class Sums {
 public:
  /// A value of `forms()`, or a part that is too large to have one. Parts come first in a sum, the largest in front.
  struct Term {
    Id id;
    std::uint32_t cells;  ///< Of a part; 0 for a value.

    friend bool operator==(const Term&, const Term&) = default;
  };

  /// The sum with number 0 is empty, and any other is its first term and the rest.
  struct Sum {
    Term first;
    Id rest;
    Id negation;  ///< 0 until it is needed.
    Leads leads;
    int mean;  ///< About what it is worth to player 0, in quarters of a move.
    int cells;
  };

  Sums(const TokenGame& game, detail::Meter& meter);

  const Sum& operator[](Id sum) const { return sums_[sum]; }
  CanonicalForms& forms() { return forms_; }
  Tokens part(Term term) const { return {parts_.key(term.id)[0], parts_.key(term.id)[1]}; }
  bool is_small(const Tokens& part) const { return size_of(cells_of(part)) <= small_cells_; }

  /// The part must be canonical.
  Term term_of(const Tokens& part);
  Id with(Id sum, Term term);
  Id without(Id sum, Term term);
  /// The game must be able to swap the players.
  Id negation(Id sum);
  /// Of any tokens, however many.
  Id value_of(const Tokens& tokens);

 private:
  Id number_of(const Tokens& part);
  Id value_of_part(const Tokens& part);
  Id simplest_with(Id sum, Term term);
  Id inserted(Id sum, Term term);
  Term negation(Term term);
  Leads leads_of(Term term);

  const TokenGame& game_;
  int small_cells_;
  CanonicalForms forms_;
  detail::KeyIndex parts_;
  detail::Buffer<Id> values_;  ///< By part: 1 more than its value, or 0.
  detail::KeyIndex numbers_;   ///< Of the sums, by first term and rest.
  detail::Buffer<Sum> sums_;
  detail::KeyIndex additions_;
  detail::Buffer<Id> totals_;
};

}  // namespace ramify::games
