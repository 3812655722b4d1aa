#include "games/placement.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "games/formulas.hpp"
#include "games/sites.hpp"
#include "games/winning_sets.hpp"
#include "ground/terms.hpp"
#include "rules/model/packing.hpp"

namespace ramify::games {
namespace {

/// Reads the cells from the operators. A cell is the vars that a move changes, and those of the moves
/// that compete with it.
class CellReader {
 public:
  CellReader(const rules::Model& model, const rules::Operators& operators, const detail::Key& start)
      : model_(model), vars_(operators.vars), moves_(operators.moves), leaders_(vars_.size() - 1) {
    for (std::size_t var = 0; var < leaders_.size(); ++var) start_.push_back(code_in(start.data(), vars_[var]));
    codes_.fill(start_);
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  Placement read() {
    find_cells();
    for (const rules::Operator& move : moves_) learn_empty(move);
    codes_[1] = codes_[2] = codes_[0];
    for (const rules::Operator& move : moves_) learn_filled(move);
    number_cells();
    for (const rules::Operator& move : moves_) learn_support(move);
    for (const auto& [leader, cell] : cells_) {
      const unsigned needed = placement_.supports.at(cell) == 0 ? any_state : filled_states;
      insist(allowed_[{cell, 0}] == needed && allowed_[{cell, 1}] == needed);
    }
    return placement_;
  }

 private:
  using Codes = std::vector<std::size_t>;

  // Sets of a cell's states: empty, A's and B's.
  static constexpr unsigned empty_state = 1;
  static constexpr unsigned filled_states = 6;
  static constexpr unsigned any_state = 7;

  std::size_t leader_of(const rules::Operator& move) const { return leaders_[move.effects[0].var]; }

  /// The last effect passes the turn.
  static std::span<const rules::Effect> effects_of(const rules::Operator& move) {
    return std::span(move.effects).first(move.effects.size() - 1);
  }
  static std::span<const rules::Condition> conditions_of(const rules::Operator& move) {
    return std::span(move.conditions).first(move.conditions.size() - 1);
  }

  void join(std::size_t a, std::size_t b) {
    const auto [kept, gone] = std::minmax({leaders_[a], leaders_[b]});
    std::ranges::replace(leaders_, gone, kept);
  }

  void find_cells() {
    for (const rules::Operator& move : moves_) {
      insist(!move.again && move.effects.size() > 1);
      for (const rules::Effect& effect : effects_of(move)) join(move.effects[0].var, effect.var);
    }
    std::set<std::pair<std::size_t, std::size_t>> reads;
    for (const rules::Operator& move : moves_) {
      for (const rules::Condition& condition : conditions_of(move))
        reads.emplace(leader_of(move), leaders_[condition.var]);
    }
    for (const auto& [reader, read] : reads) {
      if (reads.contains({read, reader})) join(reader, read);
    }
  }

  void learn_empty(const rules::Operator& move) {
    for (const auto& [var, allowed] : conditions_of(move)) {
      if (leaders_[var] != leader_of(move) || allowed.count() != 1) continue;
      for (codes_[0][var] = 0; !allowed[codes_[0][var]];) ++codes_[0][var];
    }
  }

  std::size_t code_after(const rules::Effect& effect) const {
    insist(!effect.source || (*effect.source < leaders_.size() && leaders_[*effect.source] == leaders_[effect.var]));
    return effect.codes[effect.source ? codes_[0][*effect.source] : 0];
  }

  void learn_filled(const rules::Operator& move) {
    Codes& filled = codes_.at(1 + static_cast<std::size_t>(player_of(move)));
    for (const rules::Effect& effect : effects_of(move)) filled[effect.var] = code_after(effect);
  }

  bool agree(std::size_t leader, const Codes& a, const Codes& b) const {
    for (std::size_t var = 0; var < leaders_.size(); ++var) {
      if (leaders_[var] == leader && a[var] != b[var]) return false;
    }
    return true;
  }

  void number_cells() {
    std::set<std::size_t> leaders;
    std::set<std::optional<std::size_t>> places;
    for (const rules::Operator& move : moves_) {
      leaders.insert(leader_of(move));
      places.insert(place_of(model_, vars_[leader_of(move)]));
    }
    insist(!leaders.empty() && leaders.size() <= 64);
    const rules::Board& board = model_.board;
    const bool by_place = board.places() <= 64 && places.size() == leaders.size() && !places.contains(std::nullopt);
    if (by_place)
      placement_.rectangle = {static_cast<std::size_t>(board.width()), static_cast<std::size_t>(board.height())};
    for (const std::size_t leader : leaders) {
      const auto is_start = [&](const Codes& codes) { return agree(leader, codes, start_); };
      insist(std::ranges::any_of(codes_, is_start) && !agree(leader, codes_[1], codes_[2]));
      const std::size_t cell = by_place ? *place_of(model_, vars_[leader]) : cells_.size();
      cells_[leader] = cell;
      placement_.cells |= bit(cell);
    }
    for (std::size_t var = 0; var < leaders_.size(); ++var) {
      if (!leaders.contains(leaders_[var])) continue;
      placement_.marks.push_back({cells_[leaders_[var]], vars_[var], {codes_[0][var], codes_[1][var], codes_[2][var]}});
    }
    placement_.mover_offset = model_.mover_offset;
  }

  void learn_support(const rules::Operator& move) {
    const std::size_t cell = cells_[leader_of(move)];
    Codes after = codes_[0];
    for (const rules::Effect& effect : effects_of(move)) after[effect.var] = code_after(effect);
    insist(agree(leader_of(move), after, codes_.at(1 + static_cast<std::size_t>(player_of(move)))));
    std::map<std::size_t, unsigned> states;  // By cell: those in which the conditions hold.
    for (const auto& [var, allowed] : conditions_of(move)) {
      const auto read = cells_.find(leaders_[var]);
      if (read == cells_.end() && !allowed[start_[var]]) return;
      if (read == cells_.end()) continue;
      unsigned& left = states.try_emplace(read->second, any_state).first->second;
      for (unsigned state = 0; state < 3; ++state) left &= ~(allowed[codes_.at(state)[var]] ? 0 : 1U << state);
    }
    if (std::ranges::any_of(states, [](const auto& one) { return one.second == 0; })) return;
    insist(states[cell] == empty_state && states.size() <= 2);
    states.erase(cell);
    allowed_[{cell, player_of(move)}] |= states.empty() ? any_state : states.begin()->second;
    if (!states.empty()) placement_.supports.at(cell) |= bit(states.begin()->first);
    insist(size_of(placement_.supports.at(cell)) <= 1);
  }

  const rules::Model& model_;
  const std::vector<rules::GroundVariable>& vars_;
  const std::vector<rules::Operator>& moves_;
  std::vector<std::size_t> leaders_;  ///< For each var, the first of its cell.
  Codes start_;
  std::array<Codes, 3> codes_;
  std::map<std::size_t, std::size_t> cells_;                 ///< By leader.
  std::map<std::pair<std::size_t, int>, unsigned> allowed_;  ///< By cell and player: states of the support.
  Placement placement_;
};

/// Each ending must be a winning set of one player, or the full board.
class EndingReader {
 public:
  EndingReader(const rules::Model& model, const detail::Key& start, Placement& placement, rules::Allowance allowance)
      : model_(model), start_(start), placement_(placement), formulas_(model, allowance) {
    for (auto& own : stones_) {
      for (Literal& stone : own) stone = 2 * formulas_.circuit.input({0, 1});
    }
  }

  void read() {
    const Stones stones = placement_.stones_in(start_);
    const int last_mover = (placement_.mover_in(start_) + size_of(placement_.cells & ~(stones[0] | stones[1]))) % 2;
    std::array<std::vector<Literal>, 2> won_before;  // By the player who is to move.
    std::array<std::vector<Literal>, 2> lost;
    for (std::size_t mover = 0; mover < 2; ++mover) {
      formulas_.mover = static_cast<int>(mover);
      std::optional<Score> when_full;
      for (const rules::Ending& ending : model_.endings) {
        const Literal holds = truth_of(ending.condition, stones_);
        if (holds == never) continue;
        const Sum score = formulas_.number(ending.score);
        insist(score.terms.empty());
        if (means_full(ending.condition)) {
          if (!when_full) when_full = score.constant;
        } else {
          insist(score.constant != 0 && (score.constant > 0 || !when_full));
          (score.constant > 0 ? won_before : lost).at(mover).push_back(holds);
        }
      }
      const Score score = std::clamp<Score>(when_full.value_or(model_.stuck_score), -1, 1);
      if (formulas_.mover == last_mover) placement_.when_full = mover == 0 ? score : -score;
    }
    for (std::size_t player = 0; player < 2; ++player) {
      // A player who has won is never to move again, so such an ending adds nothing.
      for (const Literal early : won_before.at(player)) insist(std::ranges::count(lost.at(1 - player), early) > 0);
      const WinningSets sets(formulas_.circuit, stones_, player);
      const Literal has_won = formulas_.circuit.any(lost.at(1 - player));
      placement_.networks.at(player) = sets.network(has_won);
      if (!placement_.networks.at(player)) placement_.lines.at(player) = sets.minimal(has_won);
    }
  }

 private:
  Literal truth_of(const rules::Expr& condition, const StoneLiterals& stones) {
    Circuit& circuit = formulas_.circuit;
    formulas_.fields.clear();
    for (const rules::Value& field : rules::unpack(model_, start_.data()).fields) formulas_.fields.emplace_back(field);
    for (const auto& [cell, var, codes] : placement_.marks) {
      const rules::Variable& variable = model_.variables[var.variable];
      Formula& field = formulas_.fields[variable.first + var.element];
      const auto changes = [&, &of = codes](std::size_t player) { return static_cast<Int>(of.at(1 + player) - of[0]); };
      if (variable.holds_numbers()) {
        field = Sum(variable.low + static_cast<Int>(codes[0]))
                    .plus(Sum::of(stones[0].at(cell)), changes(0))
                    .plus(Sum::of(stones[1].at(cell)), changes(1));
        continue;
      }
      insist(variable.type.is(rules::Kind::cells));
      if (field.index() == 0) field = formulas_.cells(field);
      const Literal changed =
          circuit.any({changes(0) != 0 ? stones[0].at(cell) : never, changes(1) != 0 ? stones[1].at(cell) : never});
      std::get<CellLiterals>(field)[var.place] = changed ^ codes[0];
    }
    return formulas_.truth(condition);
  }

  bool means_full(const rules::Expr& condition) {
    StoneLiterals full = stones_;
    for (std::size_t cell = 0; cell < 64; ++cell) full[1].at(cell) = full[0].at(cell) ^ 1;
    if (truth_of(condition, full) != always) return false;
    for (const std::size_t cell : CellsOf(placement_.cells)) {
      StoneLiterals holed = stones_;
      holed[0].at(cell) = holed[1].at(cell) = never;
      if (truth_of(condition, holed) != never) return false;
    }
    return true;
  }

  const rules::Model& model_;
  const detail::Key& start_;
  Placement& placement_;
  Formulas formulas_;
  StoneLiterals stones_{};
};

}  // namespace

Stones Placement::stones_in(const detail::Key& position) const {
  Stones stones{cells, cells};
  for (const Mark& mark : marks) {
    for (std::size_t player = 0; player < 2; ++player) {
      if (code_in(position.data(), mark.var) != mark.codes.at(1 + player)) stones.at(player) &= ~bit(mark.cell);
    }
  }
  return stones;
}

int Placement::mover_in(const detail::Key& position) const {
  return static_cast<int>(rules::runtime::get_bits(position.data(), mover_offset, 1));
}

Placement derive_placement(const rules::Model& model, const rules::Operators& operators, const detail::Key& start,
                           rules::Allowance allowance) try {
  Placement placement = CellReader(model, operators, start).read();
  EndingReader(model, start, placement, allowance).read();
  return placement;
} catch (const rules::Fault&) {
  throw rules::TooHard();
}

}  // namespace ramify::games
