// What `cube` and `pocket` share: their notation, and the link between a `Cube` and their rules' variables.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/cube/cube.hpp"
#include "catalog/entry.hpp"

namespace ramify::catalog::cube {

class Notation : public Entry {
 public:
  explicit Notation(Order order) : order_(order) {}

  void configure(PositionText /*position*/, rules::Settings& /*settings*/) const override {}
  Key start(const rules::Program& program, PositionText position) const override;
  std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const override;
  Key regrip(const rules::Program& program, Key reached, std::string_view moves) const override;
  bool names(const rules::Program& program, const Key& position, std::string_view text) const override;
  std::string write(const rules::Program& program, const Key& position) const override;
  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool colour) const override;
  std::optional<rules::Setting> transcribe(const rules::Program& program, const std::vector<Key>& path) const override;

  Cube cube_of(const rules::Program& program, const Key& position) const;
  Key key_of(const rules::Program& program, const Cube& cube) const;

 protected:
  /// The answer for a cube that no turns can solve.
  std::optional<PuzzleAnswer> refute(const Task& task) const;

 private:
  Order order_;
};

}  // namespace ramify::catalog::cube
