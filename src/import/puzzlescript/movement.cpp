// Moves the objects of one layer, between the early rules and the late ones.
#include "import/puzzlescript/sets.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

class MovementWriter {
 public:
  MovementWriter(Writer& out, const Sets& sets, std::size_t layer)
      : out_(out),
        sets_(sets),
        layer_(layer),
        slot_(movement_slot(layer)),
        objects_(sets.names(object_slot(layer), sets.outline.mobile[layer])) {
    for (const Movement way : {up, down, left, right}) {
      if (sets.outline.possible[slot_][way]) ways_.push_back(way);
    }
  }

  /// The order matters only where two want one square, or where a movement has outlived its object, and so passes to
  /// any that steps onto its square.
  void write() {
    if (ways_.empty() || (objects_.empty() && !sets_.is_rigid[layer_])) return;
    const std::size_t outside = out_.depth();
    out_.comment(fmt::format("Layer {} moves.", layer_));
    out_.line("if {} != {{}}:", sets_.any_of(slot_, directions));
    out_.line("let moving = {}", sets_.any_of(slot_, directions));
    out_.line("let solid = {}", sets_.any_of(object_slot(layer_), ~Values()));
    out_.line("let open = board - (solid - moving)");
    out_.line("let wanted = {{}}");
    out_.line("let disputed = moving - solid");
    for (const Movement way : ways_) {
      out_.line("let to{} = ({}{}) & open", +way, sets_.name(slot_, way), plus_steps(way, 1));
      out_.line("disputed |= wanted & to{}", +way);
      out_.line("wanted |= to{}", +way);
    }
    out_.line("let gone = {{}}");
    out_.line("if wanted != {{}} and disputed == {{}}:");
    write_together();
    out_.close_to(outside + 1);
    out_.line("elif wanted != {{}}:");
    write_in_turn();
    out_.close_to(outside + 1);
    if (sets_.is_rigid[layer_]) write_barring();
    out_.close_to(outside);
  }

 private:
  void write_together() {
    out_.line("for sweep in 0..{}:", sets_.span * sets_.span);
    for (const Movement way : ways_) {
      out_.line("if to{} - solid != {{}}:", +way);
      out_.line("let entered = to{} - solid", +way);
      out_.line("let quit = entered{}", plus_steps(way, -1));
      out_.line("to{} -= entered", +way);
      out_.line("wanted -= entered");
      out_.line("solid ^= entered | quit");
      out_.line("gone |= quit");
      for (const std::string& object : objects_)
        out_.line("if {0} & quit != {{}}: {0} ^= {0} & quit | ({0} & quit){1}", object, plus_steps(way, 1));
      out_.close();
    }
    out_.line("if wanted - solid == {{}}: break");
  }

  /// The engine sweeps the columns from the left until nothing more can move.
  void write_in_turn() {
    std::string step;
    for (const Movement way : ways_) {
      const std::string name = plus_steps(way, 1).substr(3);
      step = step.empty() ? name : fmt::format("{} if c in {} else {}", name, sets_.name(slot_, way), step);
    }
    out_.line("let order = by_columns(moving)");
    out_.line("for sweep in order:");
    const std::size_t sweep = out_.depth();
    out_.line("let was_gone = gone");
    out_.line("for c in order:");
    out_.line("let next = c + ({})", step);
    out_.line("if c not in gone and next in board - solid:");
    out_.line("gone |= {{c}}");
    out_.line("if c in solid:");
    out_.line("let both = {{c}} | {{next}}");
    out_.line("solid ^= both");
    for (const std::string& object : objects_) out_.line("if c in {0}: {0} ^= both", object);
    out_.close_to(sweep);
    out_.line("if gone == was_gone: break");
  }

  /// A square's lowest layer with a rigid movement that failed bars the group that set it.
  void write_barring() {
    out_.line("let failed = ((moving - gone) & {}) - judged", sets_.rigid_marks(layer_));
    out_.line("judged |= failed");
    out_.line("for c in failed:");
    std::vector<std::string> bits;
    bits.reserve(sets_.rigid_bits);
    for (std::size_t bit = 0; bit < sets_.rigid_bits; ++bit)
      bits.push_back(fmt::format("({} if c in {} else 0)", 1 << bit, Sets::rigid_bit(layer_, bit)));
    out_.line("barred |= 1 << ({})", join(bits, " + "));
  }

  Writer& out_;
  const Sets& sets_;
  std::size_t layer_;
  Slot slot_;
  std::vector<std::string> objects_;
  std::vector<Movement> ways_;
};

}  // namespace

void write_movement(Writer& out, const Sets& sets, std::size_t layer) { MovementWriter(out, sets, layer).write(); }

}  // namespace ramify::imports::puzzlescript
