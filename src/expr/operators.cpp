#include "expr/operators.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "support/text.hpp"

namespace ramify::expr {
namespace {

constexpr int tightest = 13;

struct Row {
  Kind kind;
  std::string_view spellings;  ///< The usual one first.
  std::size_t arity = 1;
  int precedence = tightest;
};

constexpr auto rows = std::to_array<Row>({
    {Kind::number, "", 0},
    {Kind::variable, "", 0},
    {Kind::truth, "true false ⊤ ⊥", 0},
    {Kind::iff, "iff <-> <=> ↔ ⇔ ⟷ ⟺ ≡", 2, 1},
    {Kind::implies, "implies -> => → ⇒ ⟶ ⟹ ⊃", 2, 2},
    {Kind::either, "or || | ∨ \\/", 2, 3},
    {Kind::exclusive, "xor ⊕ ⊻", 2, 4},
    {Kind::both, "and && & ∧ /\\", 2, 5},
    {Kind::negation, "not ¬", 1, 6},
    {Kind::assign, "= :=", 2, 7},
    {Kind::equal, "==", 2, 7},
    {Kind::unequal, "!= <> ≠", 2, 7},
    {Kind::less, "<", 2, 7},
    {Kind::at_most, "<= ≤ ⩽", 2, 7},
    {Kind::greater, ">", 2, 7},
    {Kind::at_least, ">= ≥ ⩾", 2, 7},
    {Kind::add, "+", 2, 8},
    {Kind::subtract, "- − – ‐ ‑", 2, 8},
    {Kind::multiply, "* × · ⋅ ∗ ∙", 2, 9},
    {Kind::divide, "/ ÷ ∕ ⁄", 2, 9},
    {Kind::quotient, "// div", 2, 9},
    {Kind::remainder, "% mod", 2, 9},
    {Kind::negate, "neg ~", 1, 10},
    {Kind::power, "^ ** ↑ ˆ $ pow", 2, 11},
    {Kind::factorial, "!", 1, 12},
    {Kind::sqrt, "sqrt √"},
    {Kind::cbrt, "cbrt ∛"},
    {Kind::abs, "abs"},
    {Kind::floor, "floor"},
    {Kind::ceil, "ceil ceiling"},
    {Kind::round, "round"},
    {Kind::exp, "exp"},
    {Kind::ln, "ln"},
    {Kind::log, "log"},
    {Kind::log2, "log2"},
    {Kind::log10, "log10"},
    {Kind::sin, "sin"},
    {Kind::cos, "cos"},
    {Kind::tan, "tan"},
    {Kind::asin, "asin arcsin"},
    {Kind::acos, "acos arccos"},
    {Kind::atan, "atan arctan"},
    {Kind::sinh, "sinh"},
    {Kind::cosh, "cosh"},
    {Kind::tanh, "tanh"},
    {Kind::min, "min", 2},
    {Kind::max, "max", 2},
    {Kind::gcd, "gcd", 2},
    {Kind::lcm, "lcm", 2},
    {Kind::open, "( [ { ⌊ ⌈", 0},
    {Kind::close, ") ] } ⌋ ⌉", 0},
    {Kind::comma, ",", 0},
});

constexpr const Row& row_of(Kind kind) { return rows.at(static_cast<std::size_t>(kind)); }
static_assert(std::ranges::all_of(rows, [](const Row& row) { return &row_of(row.kind) == &row; }));

}  // namespace

std::size_t arity(Kind kind) { return row_of(kind).arity; }
int precedence(Kind kind) { return row_of(kind).precedence; }
std::string_view sign_of(Kind kind) { return row_of(kind).spellings.substr(0, row_of(kind).spellings.find(' ')); }

std::optional<Kind> kind_spelt(std::string_view spelling) {
  static const auto kinds = [] {
    std::unordered_map<std::string_view, Kind> found;
    for (const Row& row : rows) {
      for (const std::string_view each : split(row.spellings)) found.emplace(each, row.kind);
    }
    return found;
  }();
  const auto found = kinds.find(spelling);
  return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    if (is_function(row.kind)) names.emplace_back(sign_of(row.kind));
  }
  return names;
}

}  // namespace ramify::expr
