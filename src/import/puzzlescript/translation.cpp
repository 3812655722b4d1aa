// Writes the declarations, and the move: a key press with the turns that follow from it.
#include "import/puzzlescript/translation.hpp"

#include <algorithm>
#include <array>

#include "import/puzzlescript/sets.hpp"
#include "notation/notation.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

using notation::Purpose;

/// A press whose `again` turns go on longer leads nowhere.
constexpr std::size_t most_agains = 1000;

bool uses_restart(const Game& game) {
  const auto restarts = [](const Group& group) {
    return std::ranges::any_of(group.rules, [](const Rule& rule) { return rule.commands.restart; });
  };
  return std::ranges::any_of(game.early, restarts) || std::ranges::any_of(game.late, restarts);
}

class GameWriter {
 public:
  GameWriter(const Game& game, const Outline& outline, const Level& level)
      : game_(game),
        outline_(outline),
        level_(level),
        sets_(game, outline, level.span),
        commands_(outline.commands),
        has_start_turn_(game.has("run_rules_on_level_start")),
        reloads_(has_start_turn_ && commands_.restart),
        saves_(commands_.checkpoint && uses_restart(game)) {
    for (std::size_t layer = 0; layer < game.layers.size(); ++layer) store(layer);
  }

  rules::Source write(const Legend& legend, Purpose purpose, std::vector<std::size_t>& shown) {
    const auto setting = [&](const std::string& name) { return game_.has(name) ? game_.prelude.at(name).text : ""; };
    out_.comment(
        fmt::format("Translated from PuzzleScript{}{}.", game_.has("author") ? ", a game by " : "", setting("author")));
    out_.heading(game_.has("title") ? setting("title") : "puzzlescript");
    write_declarations();
    write_move(purpose);
    out_.line("win if won");
    shown.clear();
    for (const std::vector<std::size_t>& layer : game_.layers) {
      for (const std::size_t id : layer) {
        if (!outline_.possible[object_slot(game_.objects[id].layer)][game_.objects[id].value]) continue;
        out_.line("show {} on {}", label_literal(legend.letter_of(id)), loaded(id, "at"));
        shown.push_back(id);
      }
    }
    return {game_.file.name + " as rules", out_.text()};
  }

 private:
  /// A state variable: where any of these objects is.
  struct Stored {
    std::string stem;
    std::vector<std::size_t> objects;
  };

  /// A layer of several objects is stored as the bits of their numbers, since a search's time goes with the size of a
  /// key.
  void store(std::size_t layer) {
    std::vector<std::size_t> own;
    std::ranges::copy_if(game_.layers[layer], std::back_inserter(own), [&](std::size_t id) { return is_changing(id); });
    changing_.insert(changing_.end(), own.begin(), own.end());
    if (own.size() < 3) {
      for (const std::size_t id : own) stored_.push_back({sets_.stems[id], {id}});
      return;
    }
    for (std::size_t bit = 1; bit <= own.size(); bit *= 2) {
      Stored& plane = stored_.emplace_back(Stored{fmt::format("layer{}_{}", layer, bit), {}});
      for (std::size_t number = 1; number <= own.size(); ++number) {
        if ((number & bit) != 0) plane.objects.push_back(own[number - 1]);
      }
    }
  }

  bool is_changing(std::size_t id) const { return outline_.changing[game_.objects[id].layer][game_.objects[id].value]; }

  std::string united(const Stored& stored, std::string_view suffix) const {
    std::vector<std::string> parts;
    parts.reserve(stored.objects.size());
    for (const std::size_t id : stored.objects) parts.push_back(fmt::format("{}_{}", sets_.stems[id], suffix));
    return join(parts, " | ");
  }

  /// The object's squares, from the variables with this suffix.
  std::string loaded(std::size_t id, std::string_view suffix) const {
    if (!is_changing(id)) return sets_.stems[id] + '_';
    std::vector<std::string> with;
    std::string without;
    for (const Stored& stored : stored_) {
      const std::string name = fmt::format("{}_{}", stored.stem, suffix);
      const bool is_plane = stored.stem != sets_.stems[stored.objects[0]];
      if (std::ranges::count(stored.objects, id) > 0) {
        with.push_back(name);
      } else if (is_plane && game_.objects[stored.objects[0]].layer == game_.objects[id].layer) {
        without += " - " + name;
      }
    }
    return Sets::joined(with, " & ", "") + without;
  }

  void write_declarations() {
    std::string glyphs;
    std::vector<std::string> drawn_by(game_.objects.size());
    for (const auto& [glyph, stack] : level_.glyphs) {
      glyphs += glyph;
      for (const std::size_t id : stack) drawn_by[id] += glyph;
    }
    out_.line("param level = {}", string_literal(glyphs));
    out_.line("board picture(level)");
    for (std::size_t id = 0; id < game_.objects.size(); ++id) {
      if (!is_changing(id) && drawn_by[id].empty() &&
          !outline_.possible[object_slot(game_.objects[id].layer)][game_.objects[id].value])
        continue;
      out_.line("const {}_{} = {}", sets_.stems[id], is_changing(id) ? "start" : "",
                drawn_by[id].empty() ? "{}" : "marked(" + string_literal(drawn_by[id]) + ')');
    }
    for (const Stored& stored : stored_) out_.line("state {}_at : cells = {}", stored.stem, united(stored, "start"));
    for (const Stored& stored : stored_) {
      if (saves_) out_.line("state {0}_saved : cells = {0}_at", stored.stem);
    }
    out_.line("state won : bool = false");
    if (has_start_turn_) out_.line("state begun : bool = false");
    out_.line(
        "def by_columns(cells) = [c for x in min(c.x for c in cells)..max(c.x for c in cells) for c in cells & "
        "column(x)]");
    out_.line(R"(const keys = ["start", "up", "down", "left", "right", "action"])");
  }

  /// For each object that changes. `form` has its stem as {0}.
  void for_objects(std::string_view form) {
    for (const std::size_t id : changing_) out_.line("{}", fmt::format(fmt::runtime(form), sets_.stems[id]));
  }

  void write_move(Purpose purpose) {
    out_.line("move press(key in {}..{}){}:", has_start_turn_ ? 0 : 1, game_.has("noaction") ? 4 : 5,
              has_start_turn_ ? " if (key != 0) == begun" : "");
    out_.line(R"(say "{{keys[key]}}")");
    for (const std::size_t id : changing_) out_.line("let {}_ = {}", sets_.stems[id], loaded(id, "at"));
    if (has_start_turn_) out_.line("begun = true");
    out_.line("let input = key");
    out_.comment("No win counts in the turn that loads the level, or loads it again.");
    out_.line("let loading = {}", has_start_turn_ ? "key == 0" : "false");
    out_.line("let reloading = false");
    const bool loops = commands_.again || reloads_;
    if (loops) out_.line("let agains = 0");
    if (loops) out_.line("for turn in 0..{}:", (2 * most_agains) + 3);
    write_turn();
    write_commands();
    if (loops) {
      out_.line("require agains <= {} or cancels or not (restarts or wins or changes != {{}})", most_agains);
      if (reloads_) out_.line("reloading = restarts and not reloading and not cancels");
      out_.line("if won or not (repeats or reloading): break");
      out_.line("input = 0");
      if (has_start_turn_) out_.line("loading = loading and reloading");
      out_.line("if not reloading: agains = min(agains, {}) + 1", most_agains);
      out_.close();
    }
    if (purpose != Purpose::play && !saves_) {
      out_.comment("A search need not look up a position that is the same.");
      out_.line("let differences = {{}}");
      for (const Stored& stored : stored_) out_.line("differences |= {}_at ^ ({})", stored.stem, united(stored, ""));
      out_.line("require differences != {{}} or won or key == 0");
    }
    for (const Stored& stored : stored_) out_.line("{}_at = {}", stored.stem, united(stored, ""));
    if (purpose == Purpose::count) out_.line("require not won or key == 0");
    out_.close();
  }

  void write_turn() {
    for_objects("let {0}_before = {0}_");
    const std::array flags{"cancels", "restarts", "wins", "repeats", "saves"};
    for (const char* flag : flags) out_.line("let {} = false", flag);
    out_.line("let players = {}", sets_.of(game_.names.at("player")));
    const std::size_t outside = out_.depth();
    if (sets_.rigid_groups > 0) {
      out_.comment("Where a rigid movement fails, the turn starts over without its group.");
      out_.line("let barred = 0");
      out_.line("for attempt in 0..{}:", sets_.rigid_groups);
      for_objects("{0}_ = {0}_before");
      for (const char* flag : flags) out_.line("{} = false", flag);
      out_.line("let was_barred = barred");
      out_.line("let judged = {{}}");
    }
    write_input();
    write_phase(out_, sets_, outline_.early, "");
    for (std::size_t layer = 0; layer < game_.layers.size(); ++layer) write_movement(out_, sets_, layer);
    if (sets_.rigid_groups > 0)
      out_.line("if (barred ^ was_barred) & {} == 0: break", (std::uint64_t{2} << sets_.rigid_groups) - 1);
    out_.close_to(outside);
    write_phase(out_, sets_, outline_.late, "_late");
  }

  void write_input() {
    std::vector<Values> players(game_.layers.size());
    for (const std::size_t id : game_.names.at("player").objects)
      players[game_.objects[id].layer].set(game_.objects[id].value);
    for (std::size_t layer = 0; layer < players.size(); ++layer) {
      for (const Movement way : {up, down, left, right, action}) {
        if (!outline_.possible[movement_slot(layer)][way]) continue;
        const std::string pressed =
            fmt::format("players & {} if input == {} else ", sets_.any_of(object_slot(layer), players[layer]), +way);
        out_.line("let {} = {}{{}}", sets_.name(movement_slot(layer), way), players[layer].any() ? pressed : "");
      }
      for (std::size_t bit = 0; bit < sets_.rigid_bits && sets_.is_rigid[layer]; ++bit)
        out_.line("let {} = {{}}", Sets::rigid_bit(layer, bit));
    }
  }

  std::string conditions() const {
    std::vector<std::string> parts;
    parts.reserve(game_.conditions.size());
    for (const auto& [quantifier, subject, place, text] : game_.conditions) {
      parts.push_back(
          fmt::format("{} {} {} {} {{}}", sets_.of(subject), quantifier == Condition::Quantifier::all ? '-' : '&',
                      place ? sets_.of(*place) : "board", quantifier == Condition::Quantifier::some ? "!=" : "=="));
    }
    return Sets::joined(parts, " and ", "false");
  }

  /// The engine does not play an `again` turn that would change nothing, so such a turn is not judged.
  void write_commands() {
    if (game_.has("require_player_movement")) {
      const std::string anywhere = sets_.of({Name::Kind::property, game_.names.at("player").objects});
      out_.line("if input != 0 and players != {{}} and players - {} == {{}}: cancels = true", anywhere);
    }
    out_.line("let changes = {{}}");
    for_objects("changes |= {0}_ ^ {0}_before");
    out_.line("let is_judged = input != 0 or changes != {{}}");
    const auto drop_commands = [&] {
      for (const char* flag : {"wins", "repeats", "saves"}) out_.line("{} = false", flag);
      out_.close();
    };
    out_.line("if cancels:");
    for_objects("{0}_ = {0}_before");
    out_.line("is_judged = false");
    drop_commands();
    if (commands_.restart) {
      out_.line("elif restarts and not reloading:");
      for (const std::size_t id : changing_)
        out_.line("{}_ = {}", sets_.stems[id], saves_ ? loaded(id, "saved") : sets_.stems[id] + "_start");
      out_.line("is_judged = {}", !reloads_);
      drop_commands();
    }
    out_.line("won = not loading and (wins and not reloading or (is_judged or reloading) and {})", conditions());
    out_.line("repeats = repeats and changes != {{}}");
    for (const Stored& stored : stored_) {
      if (saves_) out_.line("if saves and not won: {}_saved = {}", stored.stem, united(stored, ""));
    }
  }

  const Game& game_;
  const Outline& outline_;
  const Level& level_;
  Sets sets_;
  Commands commands_;
  bool has_start_turn_;
  bool reloads_;  ///< A restart plays the start turn again.
  bool saves_;
  std::vector<std::size_t> changing_;
  std::vector<Stored> stored_;
  Writer out_;
};

void refuse_chance_and_time(const Game& game, const Outline& bare) {
  if (const std::size_t line = bare.random_line(); line != 0)
    game.fail(line, "this rule is random and may bear on winning, so no solution could be proved");
  if (const std::size_t line = game.has("realtime_interval") ? line_without_input(bare) : 0; line != 0) {
    game.fail(game.prelude.at("realtime_interval").number,
              fmt::format("the game runs in real time, and the rule on line {} may act between key presses, so no "
                          "solution could be proved",
                          line));
  }
}

}  // namespace

Translation translate(const Game& game, const Legend& legend, const Level& level) {
  Stack present;
  for (const auto& [glyph, stack] : level.glyphs) present.insert(stack.begin(), stack.end());
  Outline played(game, present);
  Outline bare = played;
  bare.drop_decoration();
  refuse_chance_and_time(game, bare);
  played.drop_chance();
  Translation made;
  const auto write = [&](const Outline& outline, Purpose purpose) {
    return GameWriter(game, outline, level).write(legend, purpose, made.shown);
  };
  made.to_solve = write(bare, Purpose::solve);
  made.to_count = write(played, Purpose::count);
  made.source = write(played, Purpose::play);
  made.has_start_turn = game.has("run_rules_on_level_start");
  made.can_be_drawn = !made.has_start_turn && !played.commands.restart && !played.commands.checkpoint;
  return made;
}

}  // namespace ramify::imports::puzzlescript
