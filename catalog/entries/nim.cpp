// Nim: a position is its piles, in any order.
#include <algorithm>

#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"

namespace ramify::catalog {
namespace {

/// Sorted, and without the empty piles.
std::vector<rules::Int> piles_in(std::string_view text) {
  std::vector<rules::Int> piles = read_amounts(text, "pile", 0);
  std::erase(piles, 0);
  std::ranges::sort(piles);
  return piles;
}

class Nim final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    set_amounts("piles", position, settings, "pile", 0);
  }

  bool names(const rules::Program& program, const Key& position, std::string_view text) const override {
    return piles_in(write(program, position)) == piles_in(text == "()" ? "0" : text);
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "pile"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {write(program, position)};
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {"A move takes any number from one pile. " + last_one_rule(program)};
  }
};

}  // namespace

std::shared_ptr<const Entry> nim_entry() { return std::make_shared<Nim>(); }

}  // namespace ramify::catalog
