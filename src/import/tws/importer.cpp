// A `.tws` file as a model: its settings, scrambles and names for moves.
#include "import/importer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include "import/tws/translation.hpp"
#include "support/text.hpp"

namespace ramify::imports::tws {
namespace {

using notation::Key;
using notation::Purpose;
using rules::Program;

/// What `--set moves` and `--set metric` leave.
struct MoveSet {
  std::vector<Power> bases;
  bool by_quarters = false;
  std::vector<Power> powers;
};

std::vector<Power> bases_of(const Puzzle& puzzle, const rules::Settings& settings) {
  std::vector<Power> bases;
  if (!settings.contains("moves")) {
    for (std::size_t move = 0; move < puzzle.moves.size(); ++move) {
      if (!puzzle.moves[move].is_alias && !puzzle.moves[move].is_rotation) bases.push_back({move, 1});
    }
    return bases;
  }
  for (const std::string& name : move_names(settings.at("moves"))) {
    const std::optional<Power> base = puzzle.find(name);
    if (!base || base->times == 0)
      throw InputError(fmt::format("in the value for moves: the puzzle has no move {}", quote(name)));
    if (std::ranges::count(bases, base->move, &Power::move) > 0)
      throw InputError(fmt::format("in the value for moves: {} is given twice", quote(puzzle.moves[base->move].name)));
    bases.push_back(*base);
  }
  if (bases.empty()) throw InputError("in the value for moves: name at least one, as in moves=U,R,F");
  std::ranges::sort(bases, {}, &Power::move);
  return bases;
}

MoveSet moves_of(const rules::Source& file, const Puzzle& puzzle, const rules::Settings& settings) {
  const std::string metric = settings.contains("metric") ? lower_case(trim(settings.at("metric"))) : "half";
  if (metric != "half" && metric != "quarter")
    throw InputError("in the value for metric: expected half or quarter, not " + quote(metric));
  MoveSet set{bases_of(puzzle, settings), metric == "quarter", {}};
  std::map<std::string, Power> named;
  for (const auto [move, step] : set.bases) {
    const std::size_t order = puzzle.moves[move].order;
    for (Power power{move, 1}; power.times < order; ++power.times) {
      const bool is_quarter = power.times == step || power.times == order - step;
      if (set.by_quarters ? !is_quarter : power.times % std::gcd(step, order) != 0) continue;
      const auto [earlier, is_new] = named.emplace(puzzle.name_of(power), power);
      if (is_new) set.powers.push_back(power);
      if (!is_new && puzzle.pattern_of(earlier->second) != puzzle.pattern_of(power))
        refuse(file, puzzle.moves[move].line, fmt::format("another move is already called {}", quote(earlier->first)));
    }
  }
  return set;
}

class Scrambles final : public notation::Notation {
 public:
  Scrambles(const rules::Source& file, std::shared_ptr<const Puzzle> puzzle, MoveSet moves, Translation translation)
      : Notation({notation::Vocabulary(*rules::syntax_of(translation.source)), nullptr, true}),
        puzzle_(std::move(puzzle)),
        moves_(std::move(moves)),
        translation_(std::move(translation)) {
    const auto is_mixed = [](const Orbit& orbit) {
      return orbit.twists > 1 && std::set(orbit.is_free.begin(), orbit.is_free.end()).size() > 1;
    };
    if (std::ranges::any_of(puzzle_->orbits, is_mixed))
      to_solve_ = std::make_shared<const Program>(tws::translate(file, *puzzle_, moves_.powers, Purpose::solve).source);
  }

  const rules::Source& source() const { return translation_.source; }

  /// An alias is the move that it stands for, and in the quarter metric a power is several moves.
  std::string labels(const Program& /*program*/, const Key& /*from*/, std::string_view moves) const override {
    std::vector<std::string> labels;
    for (const std::string& word : move_names(moves)) {
      const std::optional<Power> power = puzzle_->find(word);
      labels.push_back(power ? label_of(*power).value_or(word) : word);
    }
    return join(labels, " ");
  }

  std::shared_ptr<const Program> restated(const Program& /*program*/, Purpose purpose) const override {
    return purpose == Purpose::solve ? to_solve_ : nullptr;
  }

  /// As the file has it: each set's pieces from 1, and under them their orientations.
  std::vector<std::string> draw(const Program& program, const Key& position, bool /*colour*/) const override {
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < puzzle_->orbits.size(); ++at) {
      const Orbit& orbit = puzzle_->orbits[at];
      const auto& [pieces, twists] = translation_.arrays[at];
      const auto add_row = [&](const std::string& array, const std::string& title, bool of_pieces) {
        if (array.empty()) return;
        const rules::Value row = program.get(position, array);
        std::string& line = lines.emplace_back(title);
        for (rules::Int slot = 0; slot < row.size(); ++slot) {
          const auto number = static_cast<std::size_t>(row[slot].number());
          line += fmt::format(" {:{}}", of_pieces ? orbit.kinds[number] + 1 : number,
                              std::to_string(orbit.kinds.back() + 1).size());
        }
      };
      add_row(pieces, orbit.name, true);
      add_row(twists, pieces.empty() ? orbit.name : std::string(columns_of(orbit.name), ' '), false);
    }
    return lines;
  }

 protected:
  Key read_start(const Program& program, PositionText position) const override {
    const Pattern pattern = puzzle_->read_position(position.value_or(""));
    Key key = program.start();
    for (std::size_t at = 0; at < puzzle_->orbits.size(); ++at) {
      const auto put = [&](const std::string& array, std::size_t Slot::* part) {
        std::vector<rules::Value> row;
        for (const Slot& slot : std::span(pattern).subspan(puzzle_->orbits[at].first, puzzle_->orbits[at].size))
          row.emplace_back(static_cast<rules::Int>(slot.*part));
        if (!array.empty()) key = program.with(key, array, std::move(row));
      };
      put(translation_.arrays[at].pieces, &Slot::piece);
      put(translation_.arrays[at].twists, &Slot::twist);
    }
    return key;
  }

  std::vector<std::string> describe(const Program& /*program*/) const override {
    std::vector<std::string> names;
    names.reserve(moves_.bases.size());
    for (const Power base : moves_.bases) names.push_back(puzzle_->name_of(base));
    return {fmt::format("Goal: the solved position. A move is one of {}, {}.", join(names, " "),
                        moves_.by_quarters ? "either way" : "to any power")};
  }

 private:
  std::optional<std::string> label_of(Power wanted) const {
    const Pattern pattern = puzzle_->pattern_of(wanted);
    const auto is_wanted = [&](Power power) { return power.move == wanted.move && power.times == wanted.times; };
    if (std::ranges::any_of(moves_.powers, is_wanted)) return puzzle_->name_of(wanted);
    for (const Power power : moves_.powers) {
      if (puzzle_->pattern_of(power) == pattern) return puzzle_->name_of(power);
    }
    const std::size_t order = puzzle_->moves[wanted.move].order;
    for (std::size_t count = 0; count < order; ++count) {
      for (const Power power : moves_.powers) {
        if (is_wanted({power.move, power.times * count % order}))
          return join(std::vector<std::string>(count, puzzle_->name_of(power)), " ");
      }
    }
    return std::nullopt;
  }

  std::shared_ptr<const Puzzle> puzzle_;
  MoveSet moves_;
  Translation translation_;
  std::shared_ptr<const Program> to_solve_;
};

class TwsImporter final : public Importer {
 public:
  explicit TwsImporter(rules::Source file) : file_(std::move(file)), puzzle_(std::make_shared<const Puzzle>(file_)) {}

  Imported translate(PositionText level, const rules::Settings& settings) const override {
    check_names(settings);
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Scrambles>& made = made_[settings];
    if (!made) {
      const MoveSet moves = moves_of(file_, *puzzle_, settings);
      made = std::make_shared<const Scrambles>(file_, puzzle_, moves,
                                               tws::translate(file_, *puzzle_, moves.powers, Purpose::play));
    }
    return {made->source(), {}, made, std::optional<std::string>(level)};
  }

  std::vector<std::string> parameters() const override { return {"moves", "metric"}; }
  std::vector<notation::Level> split(std::string_view pack) const override { return split_scrambles(pack); }

 private:
  rules::Source file_;
  std::shared_ptr<const Puzzle> puzzle_;
  mutable std::mutex mutex_;
  mutable std::map<rules::Settings, std::shared_ptr<const Scrambles>> made_;
};

}  // namespace
}  // namespace ramify::imports::tws

namespace ramify::imports {

std::shared_ptr<const Importer> open_tws(const rules::Source& file) {
  return std::make_shared<const tws::TwsImporter>(file);
}

}  // namespace ramify::imports
