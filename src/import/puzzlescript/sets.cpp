#include "import/puzzlescript/sets.hpp"

#include <array>
#include <bit>
#include <cstdlib>

#include "support/text.hpp"

namespace ramify::imports::puzzlescript {

Sets::Sets(const Game& of, const Outline& within, std::size_t longest_side)
    : game(of), outline(within), span(longest_side), is_rigid(of.layers.size()) {
  for (Writer names; const Object& object : game.objects) stems.push_back(names.new_name(object.name));
  for (const Group& group : outline.early) {
    for (const Rule& rule : group.rules) {
      for (const Row& row : rule.rows) {
        for (const Cell& cell : row) {
          for (const std::size_t layer : cell.rigid_layers) is_rigid[layer] = true;
          if (!cell.rigid_layers.empty()) rigid_groups = group.rigid_number;
        }
      }
    }
  }
  rigid_bits = static_cast<std::size_t>(std::bit_width(rigid_groups));
}

std::string Sets::name(Slot slot, std::size_t value) const {
  constexpr std::array<std::string_view, 6> movements{"", "up", "down", "left", "right", "action"};
  if (is_movement(slot)) return fmt::format("{}{}", movements.at(value), layer_of(slot));
  return stems[game.layers[layer_of(slot)][value - 1]] + '_';
}

std::vector<std::string> Sets::names(Slot slot, const Values& values) const {
  std::vector<std::string> found;
  const std::size_t last = is_movement(slot) ? std::size_t{action} : game.layers[layer_of(slot)].size();
  for (std::size_t value = 1; value <= last; ++value) {
    if (values[value] && outline.possible[slot][value]) found.push_back(name(slot, value));
  }
  return found;
}

std::string Sets::matching(const Cell& cell) const {
  std::vector<std::string> wanted;
  std::vector<std::string> unwanted;
  for (const auto& [slot, allowed] : cell.tests)
    allowed[0] ? unwanted.push_back(any_of(slot, ~allowed)) : wanted.push_back(any_of(slot, allowed));
  unwanted.insert(unwanted.begin(), joined(wanted, " & ", "board"));
  return joined(unwanted, " - ", "");
}

std::string Sets::of(const Name& name) const {
  std::map<Slot, Values> members;
  for (const std::size_t id : name.objects) members[object_slot(game.objects[id].layer)].set(game.objects[id].value);
  std::vector<std::string> parts;
  parts.reserve(members.size());
  for (const auto& [slot, values] : members)
    parts.push_back(name.kind == Name::Kind::aggregate && values.count() > 1 ? "{}" : any_of(slot, values));
  return joined(parts, name.kind == Name::Kind::aggregate ? " & " : " | ", "{}");
}

std::string Sets::rigid_bit(std::size_t layer, std::size_t bit) { return fmt::format("rigid{}_{}", layer, bit); }

std::string Sets::rigid_marks(std::size_t layer) const {
  std::vector<std::string> bits;
  bits.reserve(rigid_bits);
  for (std::size_t bit = 0; bit < rigid_bits; ++bit) bits.push_back(rigid_bit(layer, bit));
  return joined(bits, " | ", "{}");
}

std::string Sets::joined(const std::vector<std::string>& parts, std::string_view sign, std::string_view none) {
  if (parts.empty()) return std::string(none);
  return parts.size() == 1 ? parts[0] : '(' + join(parts, sign) + ')';
}

std::string plus_steps(Movement direction, std::ptrdiff_t steps) {
  constexpr std::array<std::string_view, 5> names{"", "north", "south", "west", "east"};
  if (steps == 0) return "";
  return fmt::format(" {} {}{}", steps < 0 ? '-' : '+',
                     std::abs(steps) == 1 ? "" : fmt::format("{} * ", std::abs(steps)), names.at(direction));
}

}  // namespace ramify::imports::puzzlescript
