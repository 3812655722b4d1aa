// Writes the early or the late rules. A pattern's matches are one set, found by shifts and masks.
#include <algorithm>
#include <span>
#include <utility>

#include "import/puzzlescript/interference.hpp"
#include "import/puzzlescript/sets.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

/// The cells of a pattern between its ellipses. A match is known by the square of the anchor.
struct Segment {
  std::span<const Cell> cells;
  std::size_t row;
  std::ptrdiff_t anchor = 0;
};

/// A movement is rare, so it makes the best first test.
int rarity(const Cell& cell, const Outline& outline) {
  int best = 0;
  for (const auto& [slot, allowed] : cell.tests) {
    if (allowed[0]) continue;
    best = std::max(best, is_movement(slot) ? 3 : 1 + ((allowed & ~outline.changing[layer_of(slot)]).none() ? 1 : 0));
  }
  return best;
}

class RuleWriter {
 public:
  /// `flag` is set if the rule changes anything, unless it is empty.
  RuleWriter(Writer& out, const Sets& sets, const Rule& rule, std::size_t rigid_number, std::string_view flag)
      : out_(out), sets_(sets), rule_(rule), rigid_number_(rigid_number), flag_(flag) {
    for (std::size_t row = 0; row < rule.rows.size(); ++row) {
      for (auto begin = rule.rows[row].begin(); begin != rule.rows[row].end();) {
        const auto end =
            std::find_if(begin + 1, rule.rows[row].end(), [](const Cell& cell) { return cell.after_ellipsis; });
        const auto anchor =
            std::ranges::max_element(begin, end, {}, [&](const Cell& cell) { return rarity(cell, sets.outline); });
        segments_.push_back({{begin, end}, row, begin->after_ellipsis ? 0 : anchor - begin});
        begin = end;
      }
    }
  }

  void write() {
    const std::size_t outside = out_.depth();
    write_matches();
    is_simultaneous(rule_) ? write_at_once() : write_in_turn();
    write_commands();
    out_.close_to(outside);
  }

 private:
  std::string from_anchor(const Segment& segment, std::size_t cell, int sign = 1) const {
    return plus_steps(rule_.direction, sign * (static_cast<std::ptrdiff_t>(cell) - segment.anchor));
  }

  /// The rarest segment goes first, and its anchor before it.
  void write_matches() {
    const auto anchor_of = [&](std::size_t at) -> const Cell& {
      return segments_[at].cells[static_cast<std::size_t>(segments_[at].anchor)];
    };
    std::set<std::pair<int, std::size_t>> order;
    for (std::size_t at = 0; at < segments_.size(); ++at) order.emplace(-rarity(anchor_of(at), sets_.outline), at);
    const std::size_t rarest = order.begin()->second;
    out_.line("if {} != {{}}:", sets_.matching(anchor_of(rarest)));
    for (const auto& [rank, at] : order) {
      const Segment& segment = segments_[at];
      std::vector<std::string> parts;
      parts.reserve(segment.cells.size());
      for (std::size_t cell = 0; cell < segment.cells.size(); ++cell)
        parts.push_back(sets_.matching(segment.cells[cell]) + from_anchor(segment, cell, -1));
      out_.line("let m{} = {}", at, join(parts, " & "));
      if (at != rarest || parts.size() > 1) out_.line("if m{} != {{}}:", at);
    }
    for (std::size_t at = 1; at < segments_.size(); ++at) write_partners(at, false);
    for (std::size_t at = segments_.size(); at-- > 1;) write_partners(at, true);
  }

  /// Across the ellipsis before this segment, keeps the matches on one side that have a partner on the other.
  void write_partners(std::size_t at, bool backward) {
    if (!segments_[at].cells[0].after_ellipsis) return;
    const int sign = backward ? -1 : 1;
    const std::size_t kept = backward ? at - 1 : at;
    const std::string reach = fmt::format("{}{}", backward ? "behind" : "ahead", at);
    out_.line("let {} = m{}{}", reach, backward ? at : at - 1,
              from_anchor(segments_[at - 1], segments_[at - 1].cells.size(), sign));
    for (std::ptrdiff_t steps = 1; std::cmp_less(steps, sets_.span); steps *= 2)
      out_.line("{0} |= {0}{1}", reach, plus_steps(rule_.direction, sign * steps));
    out_.line("m{} &= {}", kept, reach);
    if (!backward) out_.line("if m{} != {{}}:", kept);
  }

  void write_at_once() {
    std::vector<std::pair<const Cell*, std::string>> targets;
    for (std::size_t at = 0; at < segments_.size(); ++at) add_targets(at, fmt::format("m{}", at), false, targets);
    write_effects(targets);
  }

  /// The engine's order: the last pattern changes slowest, and a vertical rule goes column by column, which shows only
  /// between patterns. Each match is tested again before it is replaced.
  void write_in_turn() {
    const bool by_columns = rule_.rows.size() > 1 && (rule_.direction == up || rule_.direction == down);
    for (std::size_t row = rule_.rows.size(); row-- > 0;) {
      for (std::size_t at = 0; at < segments_.size(); ++at) {
        if (segments_[at].row != row) continue;
        if (!segments_[at].cells[0].after_ellipsis) {
          out_.line("for c{0} in {1}(m{0}):", at, by_columns ? "by_columns" : "");
          continue;
        }
        const Segment& before = segments_[at - 1];
        out_.line("for gap{} in 0..{}:", at, sets_.span);
        out_.line("let c{} = c{}{} + gap{} *{}", at, at - 1, from_anchor(before, before.cells.size()), at,
                  plus_steps(rule_.direction, 1).substr(2));
        out_.line("if c{} not in board: break", at);
        out_.line("if c{0} in m{0}:", at);
      }
    }
    std::vector<std::pair<const Cell*, std::string>> targets;
    for (std::size_t at = 0; at < segments_.size(); ++at) {
      const Segment& segment = segments_[at];
      std::vector<std::string> tests;
      for (std::size_t cell = 0; cell < segment.cells.size(); ++cell) {
        if (may_change(segment.cells[cell]))
          tests.push_back(
              fmt::format("c{}{} in {}", at, from_anchor(segment, cell), sets_.matching(segment.cells[cell])));
      }
      if (!tests.empty()) out_.line("if {}:", join(tests, " and "));
    }
    for (std::size_t at = 0; at < segments_.size(); ++at) add_targets(at, fmt::format("c{}", at), true, targets);
    write_effects(targets);
  }

  /// Whether the rule itself can make a square stop matching this cell.
  bool may_change(const Cell& cell) const {
    const auto spoils = [&](const Write& write) {
      const Values allowed = allowed_in(cell, write.slot);
      return (write.from & allowed).any() && !allowed[write.to];
    };
    return std::ranges::any_of(segments_, [&](const Segment& segment) {
      return std::ranges::any_of(segment.cells,
                                 [&](const Cell& other) { return std::ranges::any_of(other.writes, spoils); });
    });
  }

  void add_targets(std::size_t at, const std::string& anchors, bool is_cell,
                   std::vector<std::pair<const Cell*, std::string>>& targets) {
    const Segment& segment = segments_[at];
    for (std::size_t cell = 0; cell < segment.cells.size(); ++cell) {
      if (!segment.cells[cell].has_effect()) continue;
      targets.emplace_back(&segment.cells[cell], fmt::format("t{}", targets.size()));
      const std::string squares = anchors + from_anchor(segment, cell);
      out_.line("let {} = {}", targets.back().second, is_cell ? '{' + squares + '}' : squares);
    }
  }

  void write_effects(const std::vector<std::pair<const Cell*, std::string>>& targets) {
    if (!flag_.empty()) write_flag(targets);
    for (const auto& [cell, squares] : targets) {
      for (const Write& write : cell->writes) {
        for (const std::string& name : sets_.names(write.slot, write.from)) out_.line("{} -= {}", name, squares);
        if (write.to != 0) out_.line("{} |= {}", sets_.name(write.slot, write.to), squares);
      }
      if (!cell->rigid_layers.empty()) write_rigid_marks(*cell, squares);
    }
  }

  void write_flag(const std::vector<std::pair<const Cell*, std::string>>& targets) {
    std::vector<std::string> changes;
    for (const auto& [cell, squares] : targets) {
      std::vector<std::string> own;
      for (const Write& write : cell->writes) {
        if ((allowed_in(*cell, write.slot) & sets_.outline.possible[write.slot] & ~write.from).none()) {
          out_.line("{} = true", flag_);
          return;
        }
        own.push_back(write.to == 0 ? fmt::format("{} & {}", squares, sets_.any_of(write.slot, write.from))
                                    : fmt::format("{} - {}", squares, sets_.name(write.slot, write.to)));
      }
      if (!own.empty()) changes.push_back('(' + join(own, " | ") + ')');
    }
    if (!changes.empty()) out_.line("if {} != {{}}: {} = true", join(changes, " | "), flag_);
  }

  /// The group's number is ORed into all the layers, unless each has one already.
  void write_rigid_marks(const Cell& cell, const std::string& squares) {
    std::vector<std::string> marks;
    marks.reserve(cell.rigid_layers.size());
    for (const std::size_t layer : cell.rigid_layers) marks.push_back(sets_.rigid_marks(layer));
    out_.line("{} -= {}", squares, join(marks, " & "));
    for (const std::size_t layer : cell.rigid_layers) {
      for (std::size_t bit = 0; bit < sets_.rigid_bits; ++bit) {
        if (((rigid_number_ >> bit) & 1) != 0) out_.line("{} |= {}", Sets::rigid_bit(layer, bit), squares);
      }
    }
  }

  /// A cancel outranks the rest. A restart drops the commands of every other rule.
  void write_commands() {
    const Commands& own = rule_.commands;
    const Commands& all = sets_.outline.commands;
    if (own.cancel) out_.line("cancels = true");
    if (own.cancel || !own.any()) return;
    if (all.restart) out_.line("if not restarts:");
    if (own.restart) out_.line("restarts = true");
    for (const auto& [name, command] :
         {std::pair("wins", &Commands::win), {"repeats", &Commands::again}, {"saves", &Commands::checkpoint}}) {
      if (own.*command || (own.restart && all.*command)) out_.line("{} = {}", name, own.*command);
    }
  }

  Writer& out_;
  const Sets& sets_;
  const Rule& rule_;
  std::size_t rigid_number_;
  std::string_view flag_;
  std::vector<Segment> segments_;
};

/// `stirred` is the flag for the loop around it, if its changes count.
void write_group(Writer& out, const Sets& sets, const Group& group, const std::string& stirred) {
  const std::size_t outside = out.depth();
  if (group.rigid_number != 0 && group.rigid_number <= sets.rigid_groups)
    out.line("if barred & {} == 0:", std::uint64_t{1} << group.rigid_number);
  const bool repeats = !settles_in_one_pass(group);
  if (repeats) {
    out.line("for pass in 1..200:");
    out.line("let changed = false");
  }
  for (std::size_t line = 0; const Rule& rule : group.rules) {
    if (std::exchange(line, rule.line) != rule.line) out.comment(fmt::format("Line {}", line));
    RuleWriter(out, sets, rule, group.rigid_number, repeats ? "changed" : std::string_view(stirred)).write();
    if (out.text().size() > longest_translation - (longest_translation / 8))
      sets.game.fail(line, "with this rule, the game is past the limit of 1 MiB once it is translated");
  }
  if (repeats) out.line("if not changed: break");
  if (repeats && !stirred.empty()) out.line("{} = true", stirred);
  out.close_to(outside);
}

}  // namespace

void write_phase(Writer& out, const Sets& sets, const Phase& phase, const std::string& suffix) {
  const std::size_t outside = out.depth();
  const auto [first, end] = counted_groups(phase);
  const std::string stirred = "stirred" + suffix;
  const std::string laps = "laps" + suffix;
  if (end > 0) out.line("let {} = false", stirred);
  if (end > 0) out.line("let {} = 0", laps);
  bool may_be_over = false;
  for (std::size_t at = 0; at < phase.size(); ++at) {
    const std::size_t loop = phase[at].loop;
    const bool starts_loop = loop != 0 && (at == 0 || phase[at - 1].loop != loop);
    if ((starts_loop || !phase[at].rules.empty()) && std::exchange(may_be_over, false)) out.line("if {} <= 200:", laps);
    if (starts_loop) out.line("for lap in 0..200:");
    if (!phase[at].rules.empty()) write_group(out, sets, phase[at], first <= at && at < end ? stirred : "");
    if (loop == 0 || (at + 1 < phase.size() && phase[at + 1].loop == loop)) continue;
    out.line("if not {}: break", stirred);
    out.line("{} = false", stirred);
    out.line("{} = min(201, {} + 1)", laps, laps);
    out.line("if {} > 200: break", laps);
    out.close_to(outside);
    may_be_over = true;
  }
  out.close_to(outside);
}

}  // namespace ramify::imports::puzzlescript
