#include "derive/like_pieces.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>

#include "derive/matching.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify::derive {
namespace {

using detail::Word;
using rules::CircuitTask;

struct Shift {
  std::size_t from;
  std::size_t to;
  Cost cost;
};

/// Cells are known by their bits in a key.
struct PieceSet {
  std::vector<Word> cells;  ///< As a mask.
  std::size_t pieces = 0;
  std::vector<Matching::Distance> distances;
  std::vector<bool> moved_by;  ///< By move.
};

/// The shifts of the moves that change these vars. None unless each takes one piece off a cell and puts one on another.
std::optional<std::vector<Shift>> shifts_of(CircuitTask& task, const std::vector<bool>& is_cell,
                                            std::vector<bool>& moved_by) {
  const std::vector<rules::GroundVariable>& vars = task.circuit.vars();
  std::vector<Shift> shifts;
  for (const CircuitTask::Move& move : task.moves) {
    std::array<std::vector<std::size_t>, 2> by_code;
    for (const auto& [var, cases] : move.changes) {
      if (!is_cell[var]) continue;
      if (cases.size() != 1) return std::nullopt;
      by_code.at(static_cast<std::size_t>(cases[0].first)).push_back(var);
    }
    const auto& [emptied, filled] = by_code;
    moved_by.push_back(!filled.empty() || !emptied.empty());
    if (!moved_by.back()) continue;
    if (emptied.size() != 1 || filled.size() != 1 || task.circuit.implied(move.legal, emptied[0])[0] ||
        move.cost.empty())
      return std::nullopt;
    if (task.circuit.implied(move.legal, filled[0])[1]) return std::nullopt;
    shifts.push_back(
        {vars[emptied[0]].offset, vars[filled[0]].offset, std::max<Cost>(0, std::ranges::min(move.cost).first)});
  }
  return shifts;
}

/// Spare pieces get destinations that cost nothing. A distance that is too long to hold is cut short.
std::vector<Matching::Distance> distances_to(const std::vector<std::size_t>& wanted, const std::vector<Shift>& shifts,
                                             std::size_t bits, std::size_t pieces) {
  std::vector<Matching::Distance> distances(bits * pieces);
  for (std::size_t column = 0; column < wanted.size(); ++column) {
    const auto distance = [&](std::size_t cell) -> Matching::Distance& { return distances[(cell * pieces) + column]; };
    for (std::size_t cell = 0; cell < bits; ++cell) distance(cell) = cell == wanted[column] ? 0 : Matching::never;
    for (bool goes_on = true; std::exchange(goes_on, false);) {
      for (const auto& [from, to, cost] : shifts) {
        const Cost total = std::min<Cost>(distance(to) + std::min<Cost>(cost, Matching::never), Matching::never - 1);
        if (distance(to) == Matching::never || total >= distance(from)) continue;
        distance(from) = static_cast<Matching::Distance>(total);
        goes_on = true;
      }
    }
  }
  return distances;
}

std::optional<PieceSet> piece_set(CircuitTask& task, const std::vector<std::size_t>& members,
                                  const detail::Key& start) {
  constexpr std::size_t most_pieces = 128;
  const std::vector<rules::GroundVariable>& vars = task.circuit.vars();
  PieceSet set{std::vector<Word>(start.size()), 0, {}, {}};
  std::vector<bool> is_cell(vars.size());
  std::vector<std::size_t> wanted;
  for (const std::size_t var : members) {
    is_cell[var] = true;
    rules::runtime::put_bits(set.cells.data(), vars[var].offset, 1, 1);
    set.pieces += rules::runtime::get_bits(start.data(), vars[var].offset, 1);
    if (!task.circuit.implied(task.goal, var)[0]) wanted.push_back(vars[var].offset);
  }
  if (wanted.empty() || wanted.size() > set.pieces || set.pieces > most_pieces) return std::nullopt;
  const auto shifts = shifts_of(task, is_cell, set.moved_by);
  if (!shifts || shifts->empty()) return std::nullopt;
  set.distances = distances_to(wanted, *shifts, 64 * start.size(), set.pieces);
  return set;
}

class LikePieces final : public Heuristic {
 public:
  explicit LikePieces(std::vector<PieceSet> sets) : sets_(std::move(sets)) {}

  void raise(const Word* keys, std::size_t count, detail::Facts* facts) const override {
    std::vector<Cost> totals(count);
    for (const PieceSet& set : sets_) {
      const std::size_t words = set.cells.size();
      // The positions of a batch are close kin, so one matching is carried from each to the next.
      Matching matching(set.distances.data(), set.pieces);
      detail::Key unmatched(words);
      for (std::size_t i = 0; i < count; ++i) {
        if (facts[i].dead) continue;
        std::ranges::transform(set.cells, std::span(keys + (i * words), words), unmatched.begin(), std::bit_and());
        facts[i].dead = !match(unmatched, matching);
        if (!facts[i].dead) totals[i] += matching.total();
      }
    }
    for (std::size_t i = 0; i < count; ++i) facts[i].estimate = std::max(facts[i].estimate, totals[i]);
  }

 private:
  static bool match(detail::Key& pieces, Matching& matching) {
    matching.keep_if([&](std::size_t cell) {
      const Word bit = pieces[cell / 64] & (Word{1} << (cell % 64));
      pieces[cell / 64] ^= bit;
      return bit != 0;
    });
    for (std::size_t word = 0; word < pieces.size(); ++word) {
      for (Word rest = pieces[word]; rest != 0; rest &= rest - 1) {
        if (!matching.add((64 * word) + rules::runtime::lowest_bit(rest))) return false;
      }
    }
    return true;
  }

  std::vector<PieceSet> sets_;
};

}  // namespace

std::unique_ptr<Heuristic> match_like_pieces(const rules::Model& model, CircuitTask& task, const detail::Key& start) {
  // A set of cells, or an array of truth values.
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> members;
  for (std::size_t var = 0; var < task.circuit.vars().size(); ++var) {
    const rules::GroundVariable& ground = task.circuit.vars()[var];
    const bool is_set = model.variables[ground.variable].type.is(rules::Kind::cells);
    if (ground.bits == 1) members[{ground.variable, is_set ? ground.element : 0}].push_back(var);
  }
  std::vector<PieceSet> sets;
  for (const auto& [name, vars] : members) {
    std::optional<PieceSet> set = piece_set(task, vars, start);
    // The bounds add up only if no move is charged twice.
    const auto shares_a_move = [&](const PieceSet& other) {
      return !std::ranges::equal(set->moved_by, other.moved_by, std::not_fn(std::logical_and()));
    };
    if (set && std::ranges::none_of(sets, shares_a_move)) sets.push_back(std::move(*set));
  }
  return sets.empty() ? nullptr : std::make_unique<LikePieces>(std::move(sets));
}

}  // namespace ramify::derive
