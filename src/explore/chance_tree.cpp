// The tree of rules with chance. A move that rolls leads to a chance node, and that to each outcome.
#include <fmt/format.h>

#include <utility>
#include <vector>

#include "chance/solver.hpp"
#include "draw/lettering.hpp"
#include "explore/trees.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

class ChanceTree {
 public:
  ChanceTree(Positions& positions, const TreeOptions& options, Result& result)
      : positions_(positions), program_(positions.program()), options_(options), drawing_(blank_drawing(positions)) {
    if (options.values || options.strategy || options.payoffs)
      oracle_ = positions.subject().open_oracle(positions.subject().task, positions.meter(), result);
  }

  figure::Drawing grow() && {
    const Key start = positions_.key(Positions::start);
    if (oracle_) {
      const chance::Prospect prospect = chance::prospect_of(oracle_(start), chance::side_of(program_, start));
      drawing_.remarks.push_back(
          fmt::format("Best play gives {}{}.", program_.is_game() ? "the mover " : "",
                      chance::prospect_text(prospect.probability, prospect.expected, program_.is_game())));
    }
    drawing_.key.emplace_back("At a diamond chance decides, with the probabilities on its edges.");
    if (options_.values) {
      drawing_.key.emplace_back(
          program_.is_game() ? "A number is A's expected score."
                             : "A number is the chance of the goal, or where that is certain the expected cost.");
    }
    add_position(figure::no_node, start, nullptr);
    for (std::uint64_t depth = 0; !level_.empty() && depth != options_.depth; ++depth) {
      if (!grow_level()) {
        report_cut(drawing_, options_.depth, depth);
        break;
      }
    }
    return std::move(drawing_);
  }

 private:
  /// With `--strategy`, whoever moves at the start keeps to a best move.
  chance::Rating moves_at(const Key& position) const {
    const bool is_kept = options_.strategy && program_.mover(position) == positions_.mover(Positions::start);
    if (!options_.values && !is_kept) return {{}, {}, chance::choices_at(program_, position), {}, {}};
    chance::Rating rating = chance::rate(program_, position, oracle_);
    if (!is_kept || !rating.best) return rating;
    return {rating.side, rating.worth, {rating.choices[*rating.best]}, {rating.worths[*rating.best]}, 0};
  }

  /// False, and no change, if it would not fit.
  bool grow_level() {
    std::vector<chance::Rating> ratings;
    std::size_t nodes = drawing_.tree.size();
    for (const auto& [node, position] : level_) {
      positions_.meter().poll();
      for (const chance::Choice& choice : ratings.emplace_back(moves_at(position)).choices)
        nodes += choice.outcomes.size() + (choice.outcomes[0].outcome.empty() ? 0 : 1);
      if (nodes > figure::most_nodes) return false;
    }
    const auto parents = std::exchange(level_, {});
    for (std::size_t i = 0; i < parents.size(); ++i) {
      drawing_.tree[parents[i].first].more = false;
      for (std::size_t move = 0; move < ratings[i].choices.size(); ++move) add_move(parents[i].first, ratings[i], move);
    }
    return true;
  }

  void add_move(figure::NodeId parent, const chance::Rating& rating, std::size_t move) {
    const chance::Choice& choice = rating.choices[move];
    const bool is_best = options_.values && rating.best == move;
    if (choice.outcomes[0].outcome.empty()) {
      const Step step{choice.label, 0, choice.outcomes[0].cost, choice.outcomes[0].again};
      drawing_.tree[add_position(parent, choice.outcomes[0].next, &step)].edge_marked = is_best;
      return;
    }
    figure::Node node;
    node.shape = figure::Shape::diamond;
    node.text = "roll";
    node.lines = {" "};
    node.move = choice.label;
    node.edge_marked = is_best;
    node.fields = {{"chance", "true"}, {"move", figure::json_string(choice.label)}};
    if (options_.values) show_worth(node, rating.worths[move]);
    const figure::NodeId roll = drawing_.tree.add(parent, std::move(node));
    for (const rules::LegalMove& outcome : choice.outcomes) {
      const Step step{outcome.outcome, 0, outcome.cost, outcome.again};
      set_probability(drawing_.tree[add_position(roll, outcome.next, &step)],
                      chance::probability_of(outcome.odds).get_str());
    }
  }

  figure::NodeId add_position(figure::NodeId parent, const Key& position, const Step* step) {
    const Id id = positions_.id_of(position);
    figure::Node node = positions_.node(id, step);
    node.more = !positions_.outcome(id).over && positions_.has_steps(id);
    if (options_.values) show_worth(node, oracle_(position));
    if (options_.payoffs && node.more) {
      const double value = oracle_(position).value;
      node.payoff = std::abs(value) < 1e-4 ? fmt::format("{:.9f}", value) : chance::decimal_text(value);
      if (std::abs(value) < 1e-9) node.payoff = "0";
    }
    const bool more = node.more;
    const figure::NodeId added = drawing_.tree.add(parent, std::move(node));
    if (more) level_.emplace_back(added, position);
    return added;
  }

  void show_worth(figure::Node& node, const chance::Worth& worth) const {
    const chance::Side side = program_.is_game() ? chance::Side::first : chance::Side::puzzle;
    const chance::Prospect prospect = chance::prospect_of(worth, side);
    node.fields.emplace_back("expected", prospect.expected ? fmt::format("{}", *prospect.expected) : "null");
    if (!program_.is_game()) node.fields.emplace_back("goal_probability", fmt::format("{}", prospect.probability));
    if (program_.is_game())
      node.tint = tint_of(Score{chance::must_advance(worth, side)} - Score{chance::would_stall(worth, side)});
    if (!node.note.empty()) return;
    node.note = fmt::format("{}{:.4g}", !program_.is_game() && prospect.expected ? "cost " : "",
                            prospect.expected.value_or(prospect.probability));
  }

  Positions& positions_;
  const rules::Program& program_;
  TreeOptions options_;
  figure::Drawing drawing_;
  chance::Oracle oracle_;
  std::vector<std::pair<figure::NodeId, Key>> level_;  ///< The leaves at which play goes on.
};

}  // namespace

void set_probability(figure::Node& node, const std::string& fraction) {
  node.probability = fraction;
  node.move = node.move.empty() ? fraction : fmt::format("{} ({})", node.move, fraction);
  node.fields.emplace_back("probability", fmt::format("{}", mpq_class(fraction).get_d()));
  node.fields.emplace_back("fraction", figure::json_string(fraction));
}

figure::Drawing chance_tree(Positions& positions, const TreeOptions& options, Result& result) {
  return ChanceTree(positions, options, result).grow();
}

}  // namespace ramify::explore
