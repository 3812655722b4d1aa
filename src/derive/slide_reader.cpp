// Recognises a sliding puzzle. Its array may give each slot's piece or each piece's slot, and one more variable
// may follow the blank.
#include <algorithm>
#include <map>

#include "derive/slides.hpp"

namespace ramify::derive {
namespace {

using rules::Effect;

/// What one operator does: while one of the `pieces` is on `to`, it takes the blank there.
struct Slide {
  std::size_t from;
  std::size_t to;
  ValueSet pieces;
};

class SlideReader {
 public:
  /// `blank` is a code if the array gives pieces, and an element if it gives slots.
  SlideReader(const GroundTask& task, const Key& start, std::vector<std::size_t> array, bool gives_slots,
              std::size_t blank)
      : task_(task), start_(start), array_(std::move(array)), gives_slots_(gives_slots), blank_(blank) {
    for (const std::size_t var : array_) held_.set(code(var));
    if (array_.size() < task.vars.size()) follower_ = array_[0] == 0 ? array_.size() : 0;
    codes_ = members(held_);
    if (gives_slots) {
      for (std::size_t element = 0; element < array_.size(); ++element) others_.set(element);
    } else {
      others_ = held_;
    }
    others_.reset(blank);
  }

  std::unique_ptr<PermutationPuzzle> read() {
    const auto blanks = std::ranges::count(array_, blank_, [&](std::size_t var) { return code(var); });
    if (gives_slots_ ? follower_ || codes_.size() != array_.size() : blanks != 1) return nullptr;
    if (follower_ && !read_follower()) return nullptr;
    std::map<std::pair<std::size_t, std::size_t>, std::pair<ValueSet, std::vector<const Operator*>>> steps;
    for (const Operator& move : task_.moves) {
      const auto slide = gives_slots_ ? slide_of_slots(move) : slide_of_pieces(move);
      if (!slide) return nullptr;
      auto& [pieces, operators] = steps[{slide->from, slide->to}];
      pieces |= slide->pieces;
      operators.push_back(&move);
    }
    std::vector<std::vector<Slot>> neighbours(array_.size());
    std::vector<std::vector<const Operator*>> operators;
    for (const auto& [arc, step] : steps) {
      if ((others_ & ~step.first).any() || !steps.contains({arc.second, arc.first})) return nullptr;
      neighbours[arc.first].push_back(static_cast<Slot>(arc.second));
      operators.push_back(step.second);
    }
    SlotGraph graph(std::move(neighbours));
    for (std::size_t slot = 0; slot < graph.slots(); ++slot) {
      if (graph.distance(0, slot) == SlotGraph::far || graph.moves() > detail::most_numbered_moves) return nullptr;
    }
    std::vector<Piece> pieces;
    Piece blank;
    for (std::size_t element = 0; element < array_.size(); ++element)
      (is_blank(element) ? blank : pieces.emplace_back()) = piece_of(element);
    return std::make_unique<Slides>(task_, start_, std::move(graph), std::move(operators), std::move(pieces), blank);
  }

 private:
  std::uint8_t code(std::size_t var) const { return task_.code(start_.data(), var); }
  bool is_blank(std::size_t element) const { return (gives_slots_ ? element : code(array_[element])) == blank_; }
  std::size_t slot_of(std::size_t code) const {
    return static_cast<std::size_t>(std::ranges::find(codes_, code) - codes_.begin());
  }

  /// The follower must have one code for each slot, in their order, and start on the blank.
  bool read_follower() {
    follower_codes_ = members(task_.vars[*follower_].codes);
    if (follower_codes_.size() != array_.size()) return false;
    const auto slot = std::ranges::find(follower_codes_, code(*follower_)) - follower_codes_.begin();
    return is_blank(static_cast<std::size_t>(slot));
  }

  /// Whether the effect gives its var the code that `source` had, which is one of `codes`.
  static bool hands_on(const Effect& effect, std::size_t source, const ValueSet& codes) {
    return effect.source ? effect.source == source && copies(effect, codes) : codes == ValueSet().set(effect.codes[0]);
  }

  std::optional<Slide> slide_of_pieces(const Operator& move) const {
    const Case allowed = task_.case_of(move.conditions);
    const ValueSet blank = ValueSet().set(blank_);
    std::size_t from = 0;
    const auto holds_blank = [&](std::size_t slot) {
      return follower_ ? allowed[*follower_] == ValueSet().set(follower_codes_[slot]) : allowed[array_[slot]] == blank;
    };
    while (from < array_.size() && !holds_blank(from)) ++from;
    if (from == array_.size() || !allowed[array_[from]][blank_]) return std::nullopt;
    std::map<std::size_t, const Effect*> effects;
    for (const Effect& effect : move.effects) effects[effect.var] = &effect;
    std::size_t to = 0;
    while (to < array_.size() && (to == from || !effects.contains(array_[to]))) ++to;
    if (to == array_.size() || !effects.contains(array_[from]) || effects.size() != (follower_ ? 3 : 2))
      return std::nullopt;
    for (std::size_t slot = 0; slot < array_.size(); ++slot) {
      if (slot != from && slot != to && (others_ & ~allowed[array_[slot]]).any()) return std::nullopt;
    }
    if (follower_) {
      const auto follows = effects.find(*follower_);
      if (follows == effects.end() || follows->second->source || follows->second->codes[0] != follower_codes_[to])
        return std::nullopt;
    }
    const ValueSet pieces = allowed[array_[to]] & others_;
    const bool swaps =
        hands_on(*effects[array_[from]], array_[to], pieces) && hands_on(*effects[array_[to]], array_[from], blank);
    return swaps ? std::optional(Slide{from, to, pieces}) : std::nullopt;
  }

  std::optional<Slide> slide_of_slots(const Operator& move) const {
    if (move.effects.size() != 2) return std::nullopt;
    const Case allowed = task_.case_of(move.conditions);
    const bool blank_first = move.effects[0].var == array_[blank_];
    const Effect& blank = move.effects[blank_first ? 0 : 1];
    const Effect& piece = move.effects[blank_first ? 1 : 0];
    if (blank.var != array_[blank_] || blank.source || piece.source) return std::nullopt;
    const ValueSet from = ValueSet().set(piece.codes[0]);
    const ValueSet to = ValueSet().set(blank.codes[0]);
    if (allowed[blank.var] != from || allowed[piece.var] != to || ((from | to) & ~held_).any()) return std::nullopt;
    for (const std::size_t var : array_) {
      if (var != blank.var && var != piece.var && (held_ & ~from & ~to & ~allowed[var]).any()) return std::nullopt;
    }
    return Slide{slot_of(piece.codes[0]), slot_of(blank.codes[0]), ValueSet().set(piece.var - array_[0])};
  }

  Piece piece_of(std::size_t element) const {
    const Case& goal = task_.goals->front();
    const std::uint8_t own = code(array_[element]);
    Piece piece{{}, {static_cast<Slot>(gives_slots_ ? slot_of(own) : element)}};
    for (std::size_t slot = 0; slot < array_.size(); ++slot) {
      if (follower_ && is_blank(element) && !goal[*follower_][follower_codes_[slot]]) continue;
      if (gives_slots_ ? goal[array_[element]][codes_[slot]] : goal[array_[slot]][own])
        piece.homes.push_back({static_cast<Slot>(slot)});
    }
    return piece;
  }

  const GroundTask& task_;
  const Key& start_;
  std::vector<std::size_t> array_;
  bool gives_slots_;
  std::size_t blank_;
  ValueSet held_;                    ///< By the array at the start.
  std::vector<std::uint8_t> codes_;  ///< The same, in order.
  ValueSet others_;                  ///< The pieces but the blank.
  std::optional<std::size_t> follower_;
  std::vector<std::uint8_t> follower_codes_;
};

}  // namespace

std::unique_ptr<PermutationPuzzle> as_slides(const GroundTask& task, const Key& start) {
  if (!task.goals || task.goals->size() != 1 || !task.has_unit_costs() || task.moves.empty()) return nullptr;
  for (std::size_t variable = 0; variable < task.model.variables.size(); ++variable) {
    const std::vector<std::size_t> array = task.vars_of(variable);
    if (array.size() < 3 || array.size() > ValueSet().size() || array.size() + 1 < task.vars.size()) continue;
    for (std::size_t element = 0; element < array.size(); ++element) {
      const std::uint8_t code = task.code(start.data(), array[element]);
      if (auto slides = SlideReader(task, start, array, false, code).read()) return slides;
      if (auto slides = SlideReader(task, start, array, true, element).read()) return slides;
    }
  }
  return nullptr;
}

}  // namespace ramify::derive
