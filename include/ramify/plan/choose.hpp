// The one chooser. It is pure: it reads no model and starts no search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ramify/model/space.hpp>
#include <ramify/plan/plan.hpp>
#include <string>
#include <utility>

namespace ramify::detail {

class Chooser {
 public:
  Chooser(const Question& question, const Traits& traits, const Offers& offers, const Budget& budget)
      : question_(question), traits_(traits), offers_(offers), limits_depth_(budget.depth.has_value()) {}

  Plan choose() {
    plan_.plain = plain_search();
    if (!is_free()) plan_.plain.why.clear();
    if (solves_puzzle() && is_free() && traits_.has_progress && !question_.at_scale) {
      plan_.fallback = {Algorithm::layered, "the whole space did not fit in memory"};
    }
    for (const Offer& offer : offers_) {
      std::string objection = offer.fit == Offer::Fit::none ? offer.reason : objection_to(offer);
      if (objection.empty()) {
        take(offer);
      } else {
        plan_.declined.push_back({offer.technique, std::move(objection)});
      }
    }
    if (!is_taken(Technique::specialist)) decide_on_hints();
    std::ranges::stable_sort(plan_.stages, {}, &Stage::after);
    return std::move(plan_);
  }

 private:
  bool asks(Algorithm algorithm) const { return question_.algorithm == algorithm; }
  bool is_free() const { return asks(Algorithm::automatic); }
  bool solves_puzzle() const { return question_.aim == Aim::solve && !traits_.game; }
  bool is_taken(Technique technique) const {
    return std::ranges::count(plan_.taken, technique, &Decision::technique) > 0;
  }

  Stage plain_search() const {
    const Algorithm sweep = traits_.has_progress ? Algorithm::layered : Algorithm::bfs;
    if (question_.aim == Aim::count) return {sweep, ""};
    if (!is_free()) return {question_.algorithm, ""};
    if (question_.at_scale) return {sweep, "its layers can be kept on disk and shared among ranks"};
    if (traits_.game) {
      return {Algorithm::alphabeta,
              traits_.has_progress ? "the game has progress, so it always ends" : "the search met no loop"};
    }
    if (traits_.equal_solutions) {
      return {Algorithm::dfs,
              "every move adds the same to progress and the goal fixes it, so any solution is shortest"};
    }
    if (question_.any && (traits_.has_progress || question_.seen != Seen::automatic)) {
      return {Algorithm::dfs, "any solution will do"};
    }
    if (traits_.has_estimate) return {Algorithm::astar, "the puzzle has an estimate"};
    if (traits_.unit_cost) return {Algorithm::bfs, "every move costs the same"};
    return {Algorithm::dijkstra, "moves may differ in cost"};
  }

  /// Empty if there is none.
  std::string objection_to(const Offer& offer) const {
    const Technique technique = offer.technique;
    const Keeps keeps = facts_of(technique).keeps;
    if (is_taken(Technique::specialist)) return "the specialist answers instead";
    if (question_.at_scale) return "only a plain sweep goes to disk and to ranks";
    if (question_.aim == Aim::count) return keeps == Keeps::every_position ? "" : "a count needs every position";
    if (technique == Technique::invariants || technique == Technique::simplification) return "";
    if (!is_free() && !asks(offer.algorithm)) return std::string(name_of(question_.algorithm)) + " was asked for";
    if (keeps == Keeps::any_solution) return objection_to_any(technique);
    if (technique == Technique::reverse_moves && plan_.plain.algorithm == Algorithm::dfs) {
      return "depth-first search needs only one solution";
    }
    return "";
  }

  std::string objection_to_any(Technique technique) const {
    if (!is_free()) return std::string(name_of(question_.algorithm)) + " was asked for";
    if (!question_.any && !traits_.equal_solutions) return "its solution may not be the shortest; --any allows that";
    if (technique == Technique::depth_first_probe) {
      if (traits_.has_progress) return "the search is depth first already";
      return traits_.has_estimate ? "the estimate guides the search better" : "";
    }
    if (limits_depth_) return "it cannot keep to a depth limit";
    const bool may_loop = !traits_.equal_solutions && !traits_.progress_proved;
    return technique == Technique::beams && may_loop ? "play may go round in circles" : "";
  }

  void take(const Offer& offer) {
    plan_.taken.push_back({offer.technique, offer.reason});
    switch (offer.technique) {
      case Technique::simplification:
        break;
      case Technique::specialist:
        plan_.plain = stage_of(offer, 0, unlimited);
        plan_.fallback.reset();
        break;
      case Technique::pattern_databases:
        take_patterns(offer);
        break;
      case Technique::reverse_moves:
        take_reverse_moves(offer);
        break;
      case Technique::beams:  // Ever wider beams take turns with depth-first search: either may be far the quicker.
        for (std::uint64_t width = 256; width <= 1U << 18; width *= 4) add(offer, 16 * width, width);
        break;
      case Technique::depth_first_probe:
        add(offer, 0, 200'000);
        break;
      case Technique::invariants:  // The proof is at hand.
        plan_.stages.push_back({Algorithm::automatic, offer.reason, offer.technique});
        break;
      default:
        add(offer, 0, unlimited);
    }
  }

  /// IDA* cannot see that it has been everywhere, so the plain search gets a turn now and then.
  void take_patterns(const Offer& offer) {
    if (offer.fit == Offer::Fit::unsure) {
      take_turns(offer, 4, 1);
      return;
    }
    if (is_free()) {
      add(offer, 0, 1U << 22);
      for (unsigned round = 0; round < 3; ++round) add(offer, 1U << (14 + (4 * round)), 1U << (26 + (2 * round)));
    }
    add(offer, is_free() ? 1U << 24 : 0, unlimited);
  }

  void take_reverse_moves(const Offer& offer) {
    if (!is_free()) {
      plan_.plain = stage_of(offer, 0, unlimited);
    } else if (is_taken(Technique::pattern_databases)) {
      add(offer, unlimited, unlimited);
    } else if (offer.fit == Offer::Fit::unsure) {
      take_turns(offer, 1, 8);
    } else {
      add(offer, 0, unlimited);
    }
  }

  /// A bet that stays in proportion to the plain search, until that runs out of memory.
  void take_turns(const Offer& offer, std::uint64_t nodes, std::uint64_t per_positions) {
    for (std::uint64_t after = 1U << 13; after <= 1U << 29; after *= 4) {
      if (after >= offer.after) add(offer, after, after * nodes / per_positions);
    }
    add(offer, unlimited, unlimited);
  }

  Stage stage_of(const Offer& offer, std::uint64_t after, std::uint64_t limit) const {
    return {offer.algorithm, is_free() ? offer.reason : "", offer.technique, std::max(after, offer.after), limit};
  }

  void add(const Offer& offer, std::uint64_t after, std::uint64_t limit) {
    plan_.stages.push_back(stage_of(offer, after, limit));
  }

  /// Unless an offer has said why the hint is missing.
  void decide(Technique technique, bool taken, const char* reason, const char* objection) {
    if (std::ranges::count(offers_, technique, &Offer::technique) > 0) return;
    (taken ? plan_.taken : plan_.declined).push_back({technique, taken ? reason : objection});
  }

  void decide_on_hints() {
    const Algorithm search = plan_.plain.algorithm;
    decide(Technique::symmetry, traits_.folds, "symmetric positions are searched once", "no symmetry hint applies");
    decide(Technique::progress, traits_.has_progress, "no position comes back", "no progress hint applies");
    if (question_.aim == Aim::count) return;
    if (traits_.game) {
      const bool cuts = search == Algorithm::alphabeta;
      decide(Technique::transposition_table, cuts, "positions met again keep their bounds",
             "this search stores every value");
      decide(Technique::value_bounds, cuts && traits_.has_bounds, "the bounds hint gives cut-offs",
             traits_.has_bounds ? "only alphabeta uses them" : "there is no bounds hint");
      return;
    }
    const bool is_guided = search == Algorithm::astar || search == Algorithm::idastar;
    decide(Technique::heuristic, is_guided && traits_.has_estimate, "the estimate bounds what is left to pay",
           traits_.has_estimate ? "only astar and idastar use one" : "no estimate hint applies");
    decide(Technique::dead_ends, traits_.has_dead, "dead positions are dropped", "there is no dead hint");
  }

  const Question& question_;
  const Traits& traits_;
  const Offers& offers_;
  bool limits_depth_;
  Plan plan_;
};

/// Of offers that become due together, the earlier is tried first.
inline Plan plan(const Question& question, const Traits& traits, const Offers& offers, const Budget& budget) {
  return Chooser(question, traits, offers, budget).choose();
}

}  // namespace ramify::detail
