// Loops that the interpreter can work out beforehand, for every value of the few small things that they depend on.
// A loop that only asks sets about their members becomes a mask:
//
//     all(c + d in free for d in shape[k])   ->   fits[c, k] and covers[c, k] - free == {}
//     any(attacks(q, c) for q in queens)     ->   attackers[c] & queens != {}
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ir/lower/lists.hpp"

namespace ramify::ir {

class Expressions;

class Precomputed {
 public:
  explicit Precomputed(Expressions& code);

  /// For a reduction. None if it is no such loop, or the work is past the allowance.
  std::optional<Lowered> lower(const rules::Expr& loop);

 private:
  /// A loop with its inputs replaced by locals.
  struct Form {
    rules::Expr loop;
    std::vector<const rules::Expr*> inputs;
    std::size_t first_slot = 0;
    bool may_fault = false;  ///< For inputs at which the original loop would fault too.
  };

  /// The forms that stand for one loop.
  struct Forms {
    std::optional<Form> whole;
    std::optional<Form> mask;
    std::optional<Form> fits;          ///< Whether the mask has all the cells, if that matters.
    const rules::Expr* set = nullptr;  ///< What the mask is held against.
    bool wants_members = true;         ///< Else the loop is about the mask's cells that the set lacks.
    std::vector<rules::Expr> sources;  ///< The inputs point into these.
  };

  /// The inputs that are one value, and what that can be.
  struct Dimension {
    std::vector<std::size_t> slots;
    std::vector<rules::Value> values;
  };

  struct Table {
    List values;
    List faults;
  };

  Forms forms_of(const rules::Expr& loop) const;
  std::optional<Lowered> look_up(const Form& form);
  std::optional<Table> tabulate(const Form& form, const std::vector<Dimension>& axes);

  Expressions& code_;
  std::uint64_t steps_left_;
  std::map<const rules::Expr*, Forms> forms_;
  std::map<std::pair<const Form*, std::vector<Range>>, std::optional<Table>> tables_;
};

}  // namespace ramify::ir
