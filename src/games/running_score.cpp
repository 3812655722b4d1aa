#include "games/running_score.hpp"

#include <algorithm>
#include <map>

#include "games/expressions.hpp"
#include "games/formulas.hpp"
#include "ground/terms.hpp"

namespace ramify::games {
namespace {

/// A guess at the reserve. It is one if every move lowers it by at least what the move gains or gives away, and no
/// ending gives more than is left of it.
struct Reserve {
  rules::Expr count;
  Int scale = 1;         ///< The least that has sufficed so far. 0 once none does.
  bool is_exact = true;  ///< The mover gains just what it loses, and moves again just when that is something.
};

class ScoreReader {
 public:
  ScoreReader(const rules::Model& model, rules::Allowance allowance)
      : model_(model), formulas_(model, allowance), circuit_(formulas_.circuit), any_(formulas_.any_position()) {}

  RunningScore read() {
    find_parts();
    guess_reserves();
    for (mover_ = 0; mover_ < 2; ++mover_) {
      for (const rules::Ending& ending : model_.endings) in_each_case([&] { check_ending(ending); });
      in_each_case([&] { insist(!formulas_.assume(formulas_.has_move() ^ 1) || ended() == always); });
      for (const rules::Rule& rule : model_.rules) in_each_case([&] { check_move(rule); });
    }
    insist(std::ranges::none_of(formulas_.tested, [&](std::size_t gate) { return weights_.contains(gate); }));
    found_.players_alike = transcripts_[0] == transcripts_[1];
    choose_reserve();
    return found_;
  }

 private:
  static constexpr Int largest_scale = 16;

  Int sign() const { return mover_ == 0 ? 1 : -1; }

  void look_at(const std::vector<Formula>& fields, int mover) {
    formulas_.fields = fields;
    formulas_.mover = mover;
  }

  void in_each_case(const std::function<void()>& work) {
    formulas_.for_each_case([&] {
      look_at(any_, mover_);
      work();
    });
  }

  Literal ended() {
    std::vector<Literal> endings;
    endings.reserve(model_.endings.size());
    for (const rules::Ending& ending : model_.endings) endings.push_back(formulas_.truth(ending.condition));
    return circuit_.any(endings);
  }

  /// The guess is the declared points, or else what the first ending's score counts and no ending tests.
  void find_parts() {
    insist(!model_.endings.empty() && model_.endings[0].is_margin);
    look_at(any_, 0);
    const auto score =
        formulas_.try_number(model_.points ? element_expr(model_, *model_.points, 0) : model_.endings[0].score);
    insist(score.has_value());
    const std::set<std::size_t> tested = circuit_.support(Sum::of(ended()));
    for (std::size_t slot = 0; slot < model_.variables.size(); ++slot) {
      const rules::Variable& variable = model_.variables[slot];
      for (std::size_t element = 0; variable.holds_numbers() && element < variable.size(); ++element) {
        const std::size_t gate = std::get<Sum>(any_[variable.first + element]).terms.begin()->first;
        if (!score->terms.contains(gate) || tested.contains(gate)) continue;
        // A symmetry must not move it.
        insist(!variable.distinct && !variable.index_type.is(rules::Kind::cell) &&
               std::ranges::count(model_.hints.arrays, slot, &rules::Hints::Interchangeable::variable) == 0);
        found_.parts.push_back({slot, element, weights_[gate] = score->terms.at(gate)});
        is_part_.insert(variable.first + element);
      }
    }
    insist(!weights_.empty());
  }

  Sum lead() const {
    Sum total;
    for (const auto& [variable, element, weight] : found_.parts)
      total = total.plus(formulas_.number(formulas_.fields[model_.variables[variable].first + element]), weight);
    return total;
  }

  /// The sizes of sets, the sums of arrays and the rules' own functions; and how far each is from its largest.
  void guess_reserves() {
    std::vector<rules::Expr> counts;
    for (std::size_t slot = 0; slot < model_.variables.size(); ++slot) {
      const rules::Variable& variable = model_.variables[slot];
      rules::Expr total = constant_expr(Int{0});
      for (std::size_t element = 0; element < variable.size() && variable.size() <= 64; ++element) {
        const rules::Expr read = element_expr(model_, slot, element);
        if (!is_part_.contains(variable.first + element))
          total = plus_expr(std::move(total), 1, variable.holds_numbers() ? read : expr_of(rules::Op::size, {read}));
      }
      counts.push_back(std::move(total));
    }
    for (std::size_t slot = 0; slot < model_.functions.size(); ++slot) {
      const rules::Function& function = model_.functions[slot];
      const rules::Expr call = with_type(function.body.type, expr_of(rules::Op::call, {}, slot));
      if (function.parameters.empty() && call.type.is(rules::Kind::integer)) counts.push_back(call);
      if (function.parameters.empty() && call.type.is(rules::Kind::cells))
        counts.push_back(expr_of(rules::Op::size, {call}));
    }
    for (const rules::Expr& count : counts) {
      const auto sum = formulas_.try_number(count);
      if (!sum || sum->terms.empty()) continue;
      reserves_.push_back({count});
      reserves_.push_back({plus_expr(constant_expr(circuit_.range(*sum).high), -1, count)});
    }
  }

  void require_free_of_lead(const Sum& sum) {
    insist(std::ranges::none_of(circuit_.support(sum), [&](std::size_t gate) { return weights_.contains(gate); }));
  }

  /// Records what the case assumes, and a result of it. The players are alike if their records are.
  void record(const Sum& result) {
    std::vector<Sum>& transcript = transcripts_.at(static_cast<std::size_t>(mover_));
    for (const auto& [gate, range] : circuit_.assumptions())
      transcript.insert(transcript.end(), {Sum::of(2 * gate), range.low, range.high});
    transcript.push_back(result);
  }

  void cover(Reserve& reserve, const std::optional<Sum>& spent, const Sum& gain) {
    const auto covers = [&](Int way) {
      return circuit_.is_never_negative(Sum().plus(*spent, reserve.scale).plus(gain, way));
    };
    if (!spent || !circuit_.is_never_negative(*spent)) reserve.scale = 0;
    while (reserve.scale != 0 && !(covers(1) && covers(-1))) reserve.scale = (reserve.scale + 1) % (largest_scale + 1);
  }

  void check_ending(const rules::Ending& ending) {
    if (!formulas_.assume(formulas_.truth(ending.condition))) return;
    const Sum rest = Sum().plus(formulas_.number(ending.score), ending.is_margin ? 1 : sign()) - lead();
    require_free_of_lead(rest);
    record(Sum().plus(rest, sign()));
    for (Reserve& reserve : reserves_) {
      if (reserve.scale != 0) cover(reserve, formulas_.try_number(reserve.count), rest);
      reserve.is_exact = reserve.is_exact && rest == Sum();
    }
  }

  void check_move(const rules::Rule& rule) {
    if (!formulas_.assume(ended() ^ 1)) return;
    const Circuit::Assumptions in_play = circuit_.assumptions();
    if (!formulas_.choose_move(rule)) return;
    Circuit::Assumptions guard = circuit_.assumptions();
    std::erase_if(guard,
                  [&](const auto& one) { return in_play.contains(one.first) && in_play.at(one.first) == one.second; });
    const Sum before = lead();
    bool again = false;
    formulas_.run(rule.body, again);
    const Sum gain = Sum().plus(circuit_.simplified(lead() - before), sign());
    require_free_of_lead(gain);
    record(gain);
    record(again ? 1 : 0);
    check_changes(guard);
    const std::vector<Formula> after = formulas_.fields;
    for (Reserve& reserve : reserves_) {
      if (reserve.scale == 0) continue;
      look_at(any_, mover_);
      std::optional<Sum> spent = formulas_.try_number(reserve.count);
      look_at(after, again ? mover_ : 1 - mover_);
      const std::optional<Sum> left = formulas_.try_number(reserve.count);
      spent = spent && left ? std::optional(*spent - *left) : std::nullopt;
      cover(reserve, spent, gain);
      reserve.is_exact = reserve.is_exact && reserve.scale == 1 && circuit_.is_never_negative(gain - *spent) &&
                         circuit_.is_never_negative(again ? gain - 1 : 0 - gain);
    }
  }

  /// Also sees whether the move needs one cell of a set to be in or out, and changes only that.
  void check_changes(const Circuit::Assumptions& guard) {
    std::size_t changes = 0;
    bool cuts = false;
    const auto note = [&](const Sum& old, const Sum& value) {
      if (circuit_.simplified(old) == value) return false;
      require_free_of_lead(value);
      transcripts_.at(static_cast<std::size_t>(mover_))
          .insert(transcripts_.at(static_cast<std::size_t>(mover_)).end(), {old, value});
      ++changes;
      return true;
    };
    for (const rules::Variable& variable : model_.variables) {
      for (std::size_t field = variable.first; field < variable.first + variable.size(); ++field) {
        if (variable.holds_numbers()) {
          if (!is_part_.contains(field)) note(std::get<Sum>(any_[field]), formulas_.number(formulas_.fields[field]));
          continue;
        }
        const auto& before = std::get<CellLiterals>(any_[field]);
        const CellLiterals after = formulas_.cells(formulas_.fields[field]);
        for (std::size_t place = 0; place < after.size(); ++place) {
          if (!note(Sum::of(before[place]), circuit_.simplified(Sum::of(after[place])))) continue;
          cuts = after[place] <= always && guard.size() == 1 && guard.contains(before[place] / 2);
          if (cuts) strings_[before[place] ^ after[place]] = variable.offset_of(field - variable.first) + place;
        }
      }
    }
    only_cuts_ = only_cuts_ && cuts && changes == 1;
  }

  void choose_reserve() {
    std::erase_if(reserves_, [](const Reserve& reserve) { return reserve.scale == 0; });
    Int least = INT64_MAX;
    for (const Reserve& reserve : reserves_) {
      look_at({model_.start.fields.begin(), model_.start.fields.end()}, 0);
      if (const Int size = reserve.scale * formulas_.number(reserve.count).constant; size < least) {
        least = size;
        found_.reserve = plus_expr(constant_expr(Int{0}), reserve.scale, reserve.count);
      }
      if (reserve.is_exact && only_cuts_ && found_.players_alike && !found_.strings)
        found_.strings = strings_of(reserve);
    }
  }

  /// The reserve must count coins, each of which is there while any of its strings is.
  std::optional<StringsAndCoins> strings_of(const Reserve& reserve) {
    StringsAndCoins game;
    std::vector<Literal> uncut;
    for (const auto& [literal, offset] : strings_) {
      uncut.push_back(literal);
      game.strings.push_back({offset, literal % 2 == 0});
    }
    look_at(any_, 1);
    const Sum for_b = formulas_.number(reserve.count);
    look_at(any_, 0);
    if (ended() != (circuit_.any(uncut) ^ 1) || formulas_.number(reserve.count) != for_b) return std::nullopt;
    for (const auto& [gate, factor] : for_b.terms) {
      const Literal there = (2 * gate) + (factor < 0 ? 1 : 0);
      const bool is_any = there % 2 == 1 && circuit_.gate(gate).kind == Circuit::Gate::Kind::all;
      std::vector<std::size_t>& coin = game.coins.emplace_back();
      for (const Literal cut : is_any ? circuit_.gate(gate).inputs : std::vector{there ^ 1}) {
        coin.push_back(static_cast<std::size_t>(std::ranges::find(uncut, cut ^ 1) - uncut.begin()));
        if (coin.back() == uncut.size() || std::abs(factor) != 1) return std::nullopt;
      }
    }
    return game;
  }

  const rules::Model& model_;
  Formulas formulas_;
  Circuit& circuit_;
  std::vector<Formula> any_;
  int mover_ = 0;
  RunningScore found_;
  std::map<std::size_t, Int> weights_;  ///< Of the parts, by gate.
  std::set<std::size_t> is_part_;       ///< Fields.
  std::vector<Reserve> reserves_;
  std::array<std::vector<Sum>, 2> transcripts_;
  bool only_cuts_ = true;
  std::map<Literal, std::size_t> strings_;  ///< Offsets, by the literal that says "uncut".
};

}  // namespace

RunningScore derive_running_score(const rules::Model& model, rules::Allowance allowance) try {
  return ScoreReader(model, allowance).read();
} catch (const rules::Fault&) {
  throw rules::TooHard();
}

}  // namespace ramify::games
