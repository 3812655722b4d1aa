// Moves the objects of one layer, between the early rules and the late ones.
#include "import/puzzlescript/sets.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

/// A square's lowest layer with a rigid movement that failed bars the group that set it.
void write_barring(Writer& out, const Sets& sets, std::size_t layer) {
  out.line("let failed = ((moving - gone) & {}) - judged", sets.rigid_marks(layer));
  out.line("judged |= failed");
  out.line("for c in failed:");
  std::vector<std::string> bits;
  bits.reserve(sets.rigid_bits);
  for (std::size_t bit = 0; bit < sets.rigid_bits; ++bit)
    bits.push_back(fmt::format("({} if c in {} else 0)", 1 << bit, Sets::rigid_bit(layer, bit)));
  out.line("barred |= 1 << ({})", join(bits, " + "));
}

}  // namespace

// The engine sweeps the columns from the left until nothing more can move, which decides who gets a square that two
// want. A movement may outlive its object, and then passes to one that steps onto its square.
void write_movement(Writer& out, const Sets& sets, std::size_t layer) {
  const Slot slot = movement_slot(layer);
  const std::vector<std::string> objects = sets.names(object_slot(layer), sets.outline.mobile[layer]);
  std::vector<std::string> hopeful;
  std::string step;
  for (const Movement way : {up, down, left, right}) {
    if (!sets.outline.possible[slot][way]) continue;
    hopeful.push_back(fmt::format("{} & open{}", sets.name(slot, way), plus_steps(way, -1)));
    const std::string name = plus_steps(way, 1).substr(3);
    step = step.empty() ? name : fmt::format("{} if c in {} else {}", name, sets.name(slot, way), step);
  }
  if (hopeful.empty() || (objects.empty() && !sets.is_rigid[layer])) return;
  const std::size_t outside = out.depth();
  out.comment(fmt::format("Layer {} moves.", layer));
  out.line("if {} != {{}}:", sets.any_of(slot, directions));
  out.line("let moving = {}", sets.any_of(slot, directions));
  out.line("let solid = {}", sets.any_of(object_slot(layer), ~Values()));
  out.line("let open = board - (solid - moving)");
  out.line("let hopeful = {}", join(hopeful, " | "));
  out.line("let gone = {{}}");
  out.line("if hopeful != {{}}:");
  out.line("let order = by_columns(hopeful)");
  out.line("for sweep in order:");
  out.line("let was_gone = gone");
  out.line("for c in order:");
  out.line("let next = c + ({})", step);
  out.line("if c not in gone and next not in solid:");
  out.line("gone |= {{c}}");
  out.line("if c in solid:");
  out.line("let both = {{c}} | {{next}}");
  out.line("solid ^= both");
  for (const std::string& object : objects) out.line("if c in {0}: {0} ^= both", object);
  out.close_to(outside + 3);
  out.line("if gone == was_gone or gone == hopeful: break");
  out.close_to(outside + 1);
  if (sets.is_rigid[layer]) write_barring(out, sets, layer);
  out.close_to(outside);
}

}  // namespace ramify::imports::puzzlescript
