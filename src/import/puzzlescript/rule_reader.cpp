// Reads the RULES section into groups and loops.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "import/puzzlescript/written_rule.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

constexpr std::size_t most_rule_cells = 200'000;
constexpr std::size_t most_rigid_groups = 30;
constexpr std::size_t most_patterns = 20;
constexpr std::size_t longest_pattern = 100;

constexpr std::array<std::string_view, 19> modifiers{
    ">",          "<",  "^",         "v",      "up",         "down",     "left",       "right",         "moving",
    "stationary", "no", "randomdir", "random", "horizontal", "vertical", "orthogonal", "perpendicular", "parallel",
    "action"};

std::vector<std::string> tokens_of(std::string_view line) {
  std::string spaced;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool is_arrow = line.substr(at).starts_with("->");
    if (is_arrow || is_one_of(line[at], "[]|") || (at == 0 && line[at] == '+')) {
      spaced += fmt::format(" {} ", line.substr(at, is_arrow ? 2 : 1));
      at += is_arrow ? 1 : 0;
    } else {
      spaced += line[at];
    }
  }
  const std::vector<std::string_view> words = split(spaced);
  return {words.begin(), words.end()};
}

class RuleParser {
 public:
  RuleParser(const Game& game, std::size_t line) : game_(game) { rule_.line = line; }

  /// None for a rule that the engine drops with a warning.
  std::optional<WrittenRule> parse(const std::vector<std::string>& tokens) {
    if (std::ranges::count(tokens, "->") == 0) fail("a rule needs '->', with no comment before it");
    auto token = tokens.begin();
    for (; token != tokens.end() && *token != "["; ++token) read_prefix(*token, token == tokens.begin());
    if (rule_.directions.empty()) rule_.directions = {up, down, left, right};
    for (; token != tokens.end() && open_ >= 0; ++token) read_token(*token);
    if (rule_.is_late && rule_.is_rigid) fail("a late rule cannot be rigid");
    if (open_ < 0 || (rule_.before.size() != rule_.after.size() && !(has_command_ && rule_.after.empty())))
      return std::nullopt;
    if (rule_.before.empty()) fail("this rule has no pattern");
    if (rule_.before.size() > most_patterns) fail("a rule is past the limit of 20 patterns");
    for (std::size_t row = 0; row < rule_.before.size(); ++row) check_row(row);
    return std::move(rule_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { game_.fail(rule_.line, cause); }

  void read_prefix(const std::string& word, bool is_first) {
    static const std::map<std::string_view, std::vector<Movement>> ways{{"up", {up}},
                                                                        {"down", {down}},
                                                                        {"left", {left}},
                                                                        {"right", {right}},
                                                                        {"horizontal", {left, right}},
                                                                        {"vertical", {up, down}},
                                                                        {"orthogonal", {up, down, left, right}}};
    if (const auto way = ways.find(word); way != ways.end()) {
      rule_.directions.insert(rule_.directions.end(), way->second.begin(), way->second.end());
    } else if (word == "late") {
      rule_.is_late = true;
    } else if (word == "rigid") {
      rule_.is_rigid = true;
    } else if (word == "random") {
      rule_.is_random = true;
    } else if (word == "+" && is_first) {
      rule_.joins = true;
    } else {
      fail(fmt::format("only '+', directions, 'late', 'rigid' and 'random' may come before a rule's '[', not {}",
                       quote(word)));
    }
  }

  void read_token(const std::string& token) {
    const auto modifier = std::ranges::find(modifiers, token);
    if (token == "[") {
      if (!cell_.empty()) fail("a '[' comes before the last one is closed");
      ++open_;
      is_inside_ = true;
    } else if (modifier != modifiers.end()) {
      read_modifier(*modifier);
    } else if (token == "|" || token == "]") {
      end_cell(token == "]");
    } else if (token == "->") {
      if (!is_inside_ && std::exchange(is_after_, true)) fail("a rule has one '->'");
    } else if (const auto name = game_.names.find(token); name != game_.names.end()) {
      if (is_inside_) cell_.push_back({std::exchange(modifier_, {}), name->first});
    } else if (token == ellipsis) {
      if (is_inside_) cell_.push_back({ellipsis, ellipsis});
    } else {
      read_command(token);
    }
    if (cell_.size() > longest_pattern || row_.size() > longest_pattern)
      fail("a pattern is past the limit of 100 cells, with 100 names in each");
  }

  void read_modifier(std::string_view word) {
    if (!modifier_.empty())
      fail(fmt::format("{} and {} cannot both go with one object", quote(modifier_), quote(word)));
    if (!is_inside_) return;
    if (rule_.is_late && word != "no" && !word.starts_with("random")) fail("a late rule can have no movement");
    if (!is_after_ && word.starts_with("random")) fail(quote(word) + " can only be on the right of '->'");
    modifier_ = word;
  }

  void end_cell(bool ends_row) {
    if (!modifier_.empty()) fail(quote(modifier_) + " needs an object after it");
    if (!is_inside_ && !ends_row) return;
    row_.push_back(std::exchange(cell_, {}));
    if (!ends_row) return;
    (is_after_ ? rule_.after : rule_.before).push_back(std::exchange(row_, {}));
    is_inside_ = false;
    --open_;
  }

  void read_command(const std::string& word) {
    static const std::map<std::string_view, bool Commands::*> commands{{"cancel", &Commands::cancel},
                                                                       {"restart", &Commands::restart},
                                                                       {"win", &Commands::win},
                                                                       {"again", &Commands::again},
                                                                       {"checkpoint", &Commands::checkpoint}};
    const bool is_sound = word.starts_with("sfx") && parse_integer(word.substr(3)).has_value();
    if (!is_sound && word != "message" && !commands.contains(word)) game_.named(word, rule_.line);
    if (!is_after_) fail(quote(word) + " belongs at the end of the rule");
    if (commands.contains(word)) rule_.commands.*commands.at(word) = true;
    has_command_ = true;
  }

  void check_row(std::size_t row) const {
    const std::vector<Items>& before = rule_.before[row];
    const std::vector<Items>& after = rule_.after.empty() ? before : rule_.after[row];
    if (before.size() != after.size()) fail("a pattern has as many cells on the right of '->' as on the left");
    const auto is_gap = [&](const Items& cell) {
      const bool found = std::ranges::count(cell, ellipsis, &Item::name) > 0;
      if (found && cell.size() > 1) fail("'...' has a cell to itself");
      return found;
    };
    for (std::size_t at = 0; at < before.size(); ++at) {
      if (is_gap(before[at]) != is_gap(after[at])) fail("'...' stands in the same place on both sides of '->'");
      if (is_gap(before[at]) && (at == 0 || at + 1 == before.size() || is_gap(before[at + 1])))
        fail("'...' needs a cell on each side");
    }
    if (std::ranges::count_if(before, is_gap) > 2) fail("a pattern has at most two '...'");
  }

  const Game& game_;
  WrittenRule rule_;
  std::vector<Items> row_;
  Items cell_;
  std::string_view modifier_;
  int open_ = 0;
  bool is_inside_ = false;
  bool is_after_ = false;
  bool has_command_ = false;
};

class GroupReader {
 public:
  explicit GroupReader(Game& game) : game_(game) {}

  void read(const Line& line) {
    if (line.text == "startloop" || line.text == "endloop") {
      const bool starts = line.text == "startloop";
      if (starts != (loop_ == 0))
        game_.fail(line.number, starts ? "loops do not nest" : "this 'endloop' has no 'startloop'");
      loop_ = starts ? line.number : 0;
    } else if (std::optional<WrittenRule> rule = RuleParser(game_, line.number).parse(tokens_of(line.text))) {
      add(*rule);
    }
  }

  void finish() const {
    if (loop_ != 0) game_.fail(loop_, "this 'startloop' has no 'endloop'");
  }

 private:
  /// A group that mixes late rules with others is one group in each phase.
  void add(const WrittenRule& rule) {
    if (rule.joins && !std::exchange(has_rule_, true)) game_.fail(rule.line, "there is no rule above for '+' to join");
    has_rule_ = true;
    if (!rule.joins) is_open_ = {};
    const std::vector<Rule> rules = expand(game_, rule, room_);
    if (rules.empty()) return;
    Phase& phase = rule.is_late ? game_.late : game_.early;
    if (!std::exchange(is_open_.at(rule.is_late ? 1 : 0), true)) phase.push_back({{}, rule.is_random, 0, loop_});
    Group& group = phase.back();
    if (group.loop != loop_) game_.fail(rule.line, "a loop cannot start or end inside a group of rules");
    if (rule.is_rigid && group.rigid_number == 0) group.rigid_number = ++rigid_groups_;
    if (rigid_groups_ > most_rigid_groups) game_.fail(rule.line, "a game has at most 30 rigid groups");
    group.rules.insert(group.rules.end(), rules.begin(), rules.end());
  }

  Game& game_;
  std::size_t loop_ = 0;
  std::size_t rigid_groups_ = 0;
  std::size_t room_ = most_rule_cells;
  std::array<bool, 2> is_open_{};
  bool has_rule_ = false;
};

}  // namespace

void read_rules(Game& game, const std::vector<Line>& lines) {
  GroupReader reader(game);
  for (const Line& line : lines) {
    if (!line.text.empty()) reader.read(line);
  }
  reader.finish();
}

}  // namespace ramify::imports::puzzlescript
