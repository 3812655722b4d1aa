#include "games/token_rules.hpp"

#include <algorithm>
#include <map>

#include "games/formulas.hpp"
#include "games/sites.hpp"
#include "ground/terms.hpp"

namespace ramify::games {
namespace {

class TokenReader {
 public:
  TokenReader(const rules::Model& model, const rules::Operators& operators, const detail::Key& start)
      : operators_(operators) {
    rules_.vars = operators.vars;
    find_cells(model);
    for (const auto& [cell, vars] : vars_at_) {
      insist(vars.size() == vars_at_.begin()->second.size());
      Codes codes;
      for (const std::size_t var : vars) codes.push_back(code_in(start.data(), operators.vars[var]));
      states_.insert(codes);
    }
  }

  TokenRules read() {
    for (const rules::Operator& move : operators_.moves) moves_.push_back(by_cell(move));
    close_states();
    std::vector<Draft> drafts;
    drafts.reserve(moves_.size());
    for (const Steps& steps : moves_) {
      for (const auto& [cell, step] : steps) learn_kind(step);
    }
    for (std::size_t i = 0; i < moves_.size(); ++i) drafts.push_back(draft_of(moves_[i], operators_.moves[i]));
    std::erase_if(drafts, [](const Draft& draft) { return draft.is_impossible; });
    if (!name_tokens_by_moves(drafts)) name_tokens_by_kinds(drafts);
    for (const auto& [player, needs, takes, gives] : rules_.moves) {
      const int lost = size_of(needs[0] & takes[0]) + size_of(needs[1] & takes[1]);
      insist(((gives[0] | gives[1]) & ~(needs[0] | needs[1])) == 0 && lost > size_of(gives[0]) + size_of(gives[1]));
    }
    return rules_;
  }

 private:
  static constexpr std::size_t most_kinds = 4;

  using Codes = std::vector<std::size_t>;  ///< A cell's state: a code for each of its vars.
  using States = std::set<Codes>;
  using Kinds = std::array<Word, most_kinds>;

  /// What a move asks of one cell and does to it. Its vars are numbered within the cell.
  struct Step {
    std::vector<rules::Condition> conditions;
    std::vector<rules::Effect> effects;

    bool accepts(const Codes& codes) const {
      return std::ranges::all_of(conditions, [&](const rules::Condition& one) { return one.allowed[codes[one.var]]; });
    }
    Codes after(const Codes& codes) const {
      Codes next = codes;
      for (const rules::Effect& effect : effects)
        next[effect.var] = effect.codes[effect.source ? codes[*effect.source] : 0];
      return next;
    }
  };
  using Steps = std::map<std::size_t, Step>;

  struct Draft {
    const rules::Operator* move = nullptr;
    Word changed = 0;
    Kinds needs{};
    Kinds takes{};
    Kinds gives{};
    bool is_impossible = false;
  };

  /// Without a board, the elements of arrays lie in a row.
  void find_cells(const rules::Model& model) {
    const rules::Board& board = model.board;
    for (std::size_t var = 0; var + 1 < rules_.vars.size(); ++var) {
      const auto cell = board.places() == 0 ? rules_.vars[var].element : place_of(model, rules_.vars[var]);
      insist(cell && *cell < 64);
      cells_.push_back(*cell);
      slots_.push_back(vars_at_[*cell].size());
      vars_at_[*cell].push_back(var);
    }
    insist(!vars_at_.empty() && board.places() <= 64);
    rules_.rectangle = board.places() == 0 ? Rectangle{vars_at_.size(), 1}
                                           : Rectangle{static_cast<std::size_t>(board.width()),
                                                       static_cast<std::size_t>(board.height())};
  }

  Steps by_cell(const rules::Operator& move) const {
    insist(!move.again);
    Steps steps;
    for (const auto& [var, allowed] : move.conditions) {
      if (var < cells_.size()) steps[cells_[var]].conditions.push_back({slots_[var], allowed});
    }
    for (const auto& [var, source, codes] : move.effects) {
      if (var == cells_.size()) continue;
      insist(!source || (*source < cells_.size() && cells_[*source] == cells_[var]));
      steps[cells_[var]].effects.push_back(
          {slots_[var], source ? std::optional(slots_[*source]) : std::nullopt, codes});
    }
    return steps;
  }

  /// Adds every state that a cell may come to be in.
  void close_states() {
    for (std::vector<Codes> waiting(states_.begin(), states_.end()); !waiting.empty();) {
      const Codes codes = std::move(waiting.back());
      waiting.pop_back();
      for (const Steps& steps : moves_) {
        for (const auto& [cell, step] : steps) {
          const auto fits = [&](const rules::Effect& effect) {
            return !effect.source || codes[*effect.source] < effect.codes.size();
          };
          insist(std::ranges::all_of(step.effects, fits) && states_.size() <= 16);
          if (step.accepts(codes) && states_.insert(step.after(codes)).second) waiting.push_back(step.after(codes));
        }
      }
    }
  }

  States accepted_by(const Step& step) const {
    States accepted = states_;
    std::erase_if(accepted, [&](const Codes& codes) { return !step.accepts(codes); });
    return accepted;
  }

  void learn_kind(const Step& step) {
    const States accepted = accepted_by(step);
    if (accepted.empty() || accepted == states_ || std::ranges::count(kinds_, accepted) > 0) return;
    kinds_.push_back(accepted);
    kind_conditions_.push_back(step.conditions);
    insist(kinds_.size() <= most_kinds);
  }

  Draft draft_of(const Steps& steps, const rules::Operator& move) const {
    Draft draft{.move = &move};
    for (const auto& [cell, step] : steps) {
      const States accepted = accepted_by(step);
      draft.is_impossible = draft.is_impossible || accepted.empty();
      if (!step.effects.empty()) draft.changed |= bit(cell);
      for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
        if (kinds_[kind] == accepted) draft.needs.at(kind) |= bit(cell);
        const auto has = [&](const Codes& codes) { return kinds_[kind].contains(codes); };
        const auto gets = [&, &by = step](const Codes& codes) { return has(by.after(codes)); };
        if (std::ranges::all_of(accepted, [&](const Codes& codes) { return has(codes) == gets(codes); })) continue;
        const bool gives = std::ranges::all_of(accepted, gets);
        insist(gives || std::ranges::none_of(accepted, gets));
        (gives ? draft.gives : draft.takes).at(kind) |= bit(cell);
      }
    }
    return draft;
  }

  void name_tokens_by_kinds(const std::vector<Draft>& drafts) {
    insist(kinds_.size() <= 2);
    for (const Draft& draft : drafts) {
      rules_.moves.insert({static_cast<std::size_t>(player_of(*draft.move)),
                           {draft.needs[0], draft.needs[1]},
                           {draft.takes[0], draft.takes[1]},
                           {draft.gives[0], draft.gives[1]}});
    }
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      for (const auto& [cell, vars] : vars_at_) {
        TokenRules::Reading& reading = rules_.readings.emplace_back(TokenRules::Reading{kind, cell, {}});
        for (const auto& [slot, allowed] : kind_conditions_[kind]) reading.conditions.push_back({vars[slot], allowed});
      }
    }
  }

  /// Where each move fills one cell and can only rule others out, as in Col or Snort, the best token is "this player
  /// may move here": it forgets the stones that bear on nothing.
  bool name_tokens_by_moves(const std::vector<Draft>& drafts) {
    Tokens met{};
    for (const Draft& draft : drafts) {
      Word& own = met.at(static_cast<std::size_t>(player_of(*draft.move)));
      if (draft.gives != Kinds{} || size_of(draft.changed) != 1 || (own & draft.changed) != 0) return false;
      own |= draft.changed;
    }
    for (const Draft& draft : drafts) {
      const auto player = static_cast<std::size_t>(player_of(*draft.move));
      TokenMove move{player, {}, {}, {}};
      move.needs.at(player) = draft.changed;
      for (const Draft& other : drafts) {
        for (std::size_t kind = 0; kind < most_kinds; ++kind) {
          if ((draft.takes.at(kind) & other.needs.at(kind)) != 0)
            move.takes.at(static_cast<std::size_t>(player_of(*other.move))) |= other.changed;
        }
      }
      rules_.moves.insert(move);
      const std::vector<rules::Condition>& conditions = draft.move->conditions;
      rules_.readings.push_back({player, first_cell(draft.changed), {conditions.begin(), conditions.end() - 1}});
    }
    merge_alike_kinds();
    return true;
  }

  /// If both players' tokens always lie on the same cells, one kind does.
  void merge_alike_kinds() {
    std::array<std::map<std::size_t, std::map<std::size_t, std::string>>, 2> conditions;
    for (const TokenRules::Reading& reading : rules_.readings) {
      auto& own = conditions.at(reading.kind)[reading.cell];
      for (const auto& [var, allowed] : reading.conditions) own[var] = allowed.to_string();
    }
    if (conditions[0] != conditions[1]) return;
    std::erase_if(rules_.readings, [](const TokenRules::Reading& reading) { return reading.kind == 1; });
    for (const TokenMove& move : std::exchange(rules_.moves, {}))
      rules_.moves.insert({move.player, {move.needs[0] | move.needs[1], 0}, {move.takes[0], 0}, {}});
  }

  const rules::Operators& operators_;
  TokenRules rules_;
  std::vector<std::size_t> cells_;  ///< By var.
  std::vector<std::size_t> slots_;  ///< By var: its number within its cell.
  std::map<std::size_t, std::vector<std::size_t>> vars_at_;
  States states_;
  std::vector<Steps> moves_;
  std::vector<States> kinds_;
  std::vector<std::vector<rules::Condition>> kind_conditions_;
};

}  // namespace

Tokens TokenRules::tokens_in(const detail::Key& position) const {
  const auto holds = [&](const rules::Condition& one) { return one.allowed[code_in(position.data(), vars[one.var])]; };
  Tokens tokens{};
  for (const Reading& reading : readings) {
    if (std::ranges::all_of(reading.conditions, holds)) tokens.at(reading.kind) |= bit(reading.cell);
  }
  return tokens;
}

std::size_t TokenRules::mover_in(const detail::Key& position) const { return code_in(position.data(), vars.back()); }

Score score_when_stuck(const rules::Model& model, rules::Allowance allowance) try {
  if (model.endings.empty()) return model.stuck_score;
  Formulas formulas(model, allowance);
  formulas.fields = formulas.any_position();
  std::array<std::optional<Sum>, 2> scores;
  for (formulas.mover = 0; formulas.mover < 2; ++formulas.mover) {
    std::optional<Sum>& score = scores.at(static_cast<std::size_t>(formulas.mover));
    for (const rules::Ending& ending : model.endings) {
      const Literal holds = formulas.truth(ending.condition);
      insist(holds == never || holds == (formulas.has_move() ^ 1));
      if (holds != never && !score) score = formulas.number(ending.score);
    }
    if (!score) score = model.stuck_score;
  }
  insist(scores[0] == scores[1] && scores[0]->terms.empty());
  return scores[0]->constant;
} catch (const rules::Fault&) {
  throw rules::TooHard();
}

TokenRules derive_token_rules(const rules::Model& model, const rules::Operators& operators, const detail::Key& start,
                              rules::Allowance allowance) {
  const Score stuck = score_when_stuck(model, allowance);
  insist(stuck != 0);
  TokenRules found = TokenReader(model, operators, start).read();
  found.is_misere = stuck > 0;
  return found;
}

}  // namespace ramify::games
