#include "rules/analyse/hints.hpp"

#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <tuple>

#include "rules/analyse/mappings.hpp"
#include "rules/analyse/sample.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/model/model.hpp"
#include "rules/model/packing.hpp"
#include "support/big_number.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

using detail::Facts;

constexpr detail::Questions everything =
    detail::ask_ending | detail::ask_dead | detail::ask_estimate | detail::ask_progress;

class OutOfSteps : public std::exception {};

PositionError false_hint(const Model& model, Place place, const std::string& cause, const Key& position) {
  return {describe(model.source, Fault(cause, place)), position};
}

std::uint64_t steps_for(Testing testing) {
  if (testing == Testing::thorough) return 60'000'000;
  return testing == Testing::quick ? 150'000 : 15'000;
}

/// A folded search sees only canonical forms, which play may never reach. So each position's canonical form must have
/// its verdict, its moves up to symmetry, and hints that are true of the position. If that holds throughout, the folded
/// search meets no other keys, and is right.
class HintTester {
 public:
  HintTester(const Program& program, Testing testing, const detail::Meter& meter)
      : program_(program),
        model_(program.model()),
        testing_(testing),
        most_steps_(steps_for(testing)),
        mappings_(mappings_of(program)),
        interpreter_(model_, [this, &meter](std::uint64_t /*steps*/) {
          meter.poll();
          if (spent() > most_steps_) throw OutOfSteps();
        }) {
    if (mappings_.empty()) return;
    folding_ = folding_of(program);
    if (may_tell_images_apart(program)) look_further();
  }

  Tested test(const Key& start) {
    try {
      explore(start);
    } catch (const OutOfSteps&) {
      tested_.complete = false;
    }
    test_estimate_and_dead();
    const Hints& hints = model_.hints;
    if (model_.has_chance || (!hints.bounds && hints.key.empty() && hints.leaps.empty())) return tested_;
    const std::vector<Bounds> ratings = proved_ratings(sample_, facts_, model_.is_scored, tested_.complete);
    if (hints.bounds) test_bounds(ratings);
    if (!hints.key.empty()) test_key(ratings);
    if (!hints.leaps.empty()) test_leaps(ratings);
    return tested_;
  }

 private:
  struct Child {
    Key key;
    Cost cost;
    bool again;
    detail::Odds odds = {};

    auto tied() const { return std::tie(key, cost, again); }
    bool operator==(const Child& other) const { return tied() == other.tied(); }
    bool operator<(const Child& other) const { return tied() < other.tied(); }
  };

  /// Each move as the probabilities of its outcomes.
  static std::set<std::map<Child, mpq_class>> lotteries(const std::vector<Child>& children, const Mapping* mapping) {
    std::vector<std::map<Child, mpq_class>> moves;
    for (Child child : children) {
      if (child.odds.first) moves.emplace_back();
      if (mapping != nullptr) child.key = mapping->apply(child.key);
      moves.back()[child] += mpq_class(big_number(child.odds.weight)) / big_number(child.odds.total);
    }
    return {moves.begin(), moves.end()};
  }

  bool is_thorough() const { return testing_ == Testing::thorough; }
  std::uint64_t spent() const { return interpreter_.steps() + extra_steps_; }
  /// The further steps go on verdicts and hints alone, which is several times as quick.
  void look_further() { most_steps_ = steps_for(testing_) * (is_thorough() ? 1 : 20); }

  /// In a quick test, a fault only ends the work on that position.
  template <class Work>
  void at(const Key& key, const Work& work) {
    try {
      work(unpack(model_, key.data()));
    } catch (const Fault& fault) {
      if (is_thorough()) throw PositionError(describe(model_.source, fault), key);
      faulted_ = true;
    }
  }

  void explore(const Key& start) {
    add(start);
    const bool whole = sample_.breadth_first([this](std::size_t node) {
      if (spent() >= most_steps_ / 3 * 2) return false;
      expand(node);
      return true;
    });
    tested_.complete = whole && !faulted_;
    for (std::size_t here = 0, plies = 0; !whole && spent() < most_steps_; extra_steps_ += 10) {
      if (!sample_[here].expanded) expand(here);
      const auto& arcs = sample_[here].arcs;
      plies = arcs.empty() || plies == 1000 ? 0 : plies + 1;
      here = plies == 0 ? 0 : arcs[random_() % arcs.size()].to;
    }
  }

  std::size_t add(const Key& key) {
    const auto [node, fresh] = sample_.add(key);
    extra_steps_ += 10 + key.size();
    if (!fresh) return node;
    image_facts_.emplace_back();
    facts_.emplace_back().progress = INT64_MAX;  // So that a position that cannot be judged blames no move.
    at(key, [&](const Position& position) { facts_.back() = interpreter_.facts(position, everything); });
    return node;
  }

  std::vector<Child> children_of(const Position& position, Interpreter::Labels labels = Interpreter::Labels::skipped) {
    std::vector<Child> children;
    interpreter_.moves(position, labels, [&](const Interpreter::Made& made) {
      children.push_back({Key(model_.words), made.cost, made.again, made.odds});
      pack(model_, made.next, children.back().key.data());
    });
    return children;
  }

  void expand(std::size_t node) {
    const Key key = sample_[node].name;
    at(key, [&](const Position& position) {
      const std::vector<Child> children =
          children_of(position, is_thorough() ? Interpreter::Labels::wanted : Interpreter::Labels::skipped);
      if (is_thorough() && !model_.shows.empty()) picture_of(model_, position);
      std::vector<detail::Arc> arcs;
      for (const Child& child : children) {
        arcs.push_back({add(child.key), child.cost, child.again});
        const Score before = facts_[node].progress;
        if (model_.hints.progress && before != INT64_MAX && facts_[arcs.back().to].progress <= before) {
          throw blame_progress(program_, key);
        }
      }
      sample_.set_arcs(node, std::move(arcs));
      if (folding_) test_images(node, *folding_, children);
      ++tested_.positions;
    });
  }

  void test_images(std::size_t node, const Mapping& folding, const std::vector<Child>& children) {
    const Key& key = sample_[node].name;
    const bool tests_moves = spent() < steps_for(testing_) || is_thorough();
    for (std::size_t i = 0; tests_moves && i < mappings_.size(); ++i) test_mapping(mappings_[i], node, &children);
    const Key canonical = folding.apply(key);
    if (canonical == key) return;
    // The board's maps were all tried, so only the orders of an array can add anything.
    if (!tests_moves || !model_.hints.arrays.empty()) test_mapping(folding, node, tests_moves ? &children : nullptr);
    if (!model_.hints.estimate && !model_.hints.dead) return;
    const Facts& image = image_facts_[node] = interpreter_.facts(
        unpack(model_, canonical.data()), detail::ask_ending | detail::ask_dead | detail::ask_estimate);
    if (image.dead != facts_[node].dead || image.estimate != facts_[node].estimate) look_further();
  }

  /// Without the children, only the verdict.
  void test_mapping(const Mapping& mapping, std::size_t node, const std::vector<Child>* children) {
    const Key& key = sample_[node].name;
    const auto refute = [&](const std::string& cause) {
      throw false_hint(model_, mapping.place, fmt::format("this symmetry is false: under {}, {}", mapping.name, cause),
                       key);
    };
    const Position image = unpack(model_, mapping.apply(key).data());
    std::vector<Child> of_image;
    try {
      const Facts facts = interpreter_.facts(image, detail::ask_ending);
      if (facts.over != facts_[node].over || facts.score != facts_[node].score) {
        refute(model_.is_game ? "the verdict changes" : "a goal and a position that is no goal change places");
      }
      if (children == nullptr) return;
      of_image = children_of(image);
    } catch (const Fault& fault) {
      refute(fmt::format("the rules fail: {}", fault.what()));
    }
    std::set<Child> found;
    for (Child& child : of_image) {
      if (folding_ && &mapping == &*folding_) child.key = mapping.apply(child.key);
      found.insert(child);
    }
    std::set<Child> expected;
    for (std::size_t i = 0; children != nullptr && i < children->size(); ++i) {
      const Child& child = (*children)[i];
      if (found.contains(*expected.insert({mapping.apply(child.key), child.cost, child.again}).first)) continue;
      refute(fmt::format("the move {} has no counterpart", quote(program_.moves(key)[i].label)));
    }
    if (found != expected) refute("the position gains a move");
    if (model_.has_chance && lotteries(*children, &mapping) != lotteries(of_image, nullptr))
      refute("the odds of a move change");
  }

  /// The costs within the sample are no less than the true ones.
  void test_estimate_and_dead() const {
    const Hints& hints = model_.hints;
    if (!hints.estimate && !hints.dead) return;
    const auto costs = sample_.costs_to([this](std::size_t node) { return facts_[node].over; });
    for (const auto& [facts, where] : {std::pair(&facts_, "where"), std::pair(&image_facts_, in_image)}) {
      for (std::size_t node = 0; node < sample_.size(); ++node) {
        const std::optional<Cost> cost = costs[node];
        if (!cost) continue;
        const std::string truth = fmt::format("{} a goal can be reached for a cost of {}", where, *cost);
        if (hints.dead && (*facts)[node].dead) {
          throw false_hint(model_, hints.dead->place, "this dead hint is false: it holds " + truth, sample_[node].name);
        }
        if (const Cost estimate = (*facts)[node].estimate; hints.estimate && estimate > *cost) {
          throw false_hint(model_, hints.estimate->place,
                           fmt::format("this estimate is false: it is {} {}", estimate, truth), sample_[node].name);
        }
      }
    }
  }

  void test_bounds(const std::vector<Bounds>& ratings) {
    const Score most = model_.is_scored ? INT64_MAX : 1;
    Interpreter unhurried(model_);
    for (std::size_t node = 0; node < sample_.size(); ++node) {
      const Key& key = sample_[node].name;
      const auto test = [&, place = model_.hints.bounds->place](const Position& position, const char* where) {
        const Bounds claimed = unhurried.bounds(position);
        const Bounds proved{std::clamp(ratings[node].low, -most, most), std::clamp(ratings[node].high, -most, most)};
        if (claimed.low <= proved.high && proved.low <= claimed.high) return;
        const bool too_low = claimed.high < proved.low;
        throw false_hint(
            model_, place,
            fmt::format("these bounds are false: they are {}..{} {} the mover's score is at {} {}", claimed.low,
                        claimed.high, where, too_low ? "least" : "most", too_low ? proved.low : proved.high),
            key);
      };
      if (sample_[node].arcs.empty()) continue;
      at(key, [&](const Position& position) {
        test(position, "where");
        if (folding_) test(unpack(model_, folding_->apply(key).data()), in_image);
      });
    }
  }

  std::string rating_text(Score rating) const {
    if (model_.is_scored) return fmt::format("a score of {}", rating);
    if (rating == 0) return "a draw";
    const auto plies = static_cast<std::size_t>(win_in(0) - std::abs(rating));
    return fmt::format("a {} in {}", rating > 0 ? "win" : "loss", counted(plies, "ply", "plies"));
  }

  /// The points that moves have scored are no part of what a key stands for.
  Bounds still_to_come(Bounds rating, const Position& position) const {
    if (!model_.points) return rating;
    const Int lead = position.fields[model_.variables[*model_.points].first].number();
    return detail::increased(rating, position.mover == 0 ? -lead : lead);
  }

  void test_key(const std::vector<Bounds>& ratings) {
    // What is proved of the positions with one key, and which of them prove it.
    struct Group {
      Bounds rating{-INT64_MAX, INT64_MAX};
      std::size_t best = 0;
      std::size_t worst = 0;
    };
    std::map<Key, Group> groups;
    Interpreter unhurried(model_);
    for (std::size_t node = 0; node < sample_.size(); ++node) {
      if (facts_[node].over) continue;
      at(sample_[node].name, [&](const Position& position) {
        Key key(key_words(model_));
        unhurried.key(folding_ ? unpack(model_, folding_->apply(sample_[node].name).data()) : position, key.data());
        const Bounds rating = still_to_come(ratings[node], position);
        Group& group = groups[key];
        if (rating.low > group.rating.low) group.best = node;
        if (rating.high < group.rating.high) group.worst = node;
        group.rating = detail::intersect(group.rating, rating);
        if (group.rating.low <= group.rating.high) return;
        throw false_hint(
            model_, model_.hints.key[0].place,
            fmt::format("this key is false: the mover has at best {}, but at worst {} with the same key in {}",
                        rating_text(group.rating.high), rating_text(group.rating.low),
                        quote(program_.spell(sample_[group.best].name))),
            sample_[group.worst].name);
      });
    }
  }

  void test_leaps(const std::vector<Bounds>& ratings) {
    Model leaping = model_;
    keep_leaps(leaping);
    Interpreter unhurried(leaping);
    for (std::size_t node = 0; node < sample_.size(); ++node) {
      const auto& arcs = sample_[node].arcs;
      if (arcs.empty()) continue;
      at(sample_[node].name, [&](const Position& position) {
        std::set<std::pair<Key, bool>> kept;
        unhurried.moves(position, Interpreter::Labels::skipped, [&](const Interpreter::Made& made) {
          Key key(model_.words);
          pack(model_, made.next, key.data());
          kept.emplace(std::move(key), made.again);
        });
        Score best_kept = -INT64_MAX;
        std::size_t best = 0;
        const auto rating = [&](std::size_t move) { return rating_of_move(arcs[move], ratings, model_.is_scored); };
        for (std::size_t move = 0; move < arcs.size(); ++move) {
          if (kept.contains({sample_[arcs[move].to].name, arcs[move].again}))
            best_kept = std::max(best_kept, rating(move).high);
          if (rating(move).low > rating(best).low) best = move;
        }
        if (!kept.empty() && rating(best).low <= best_kept) return;
        const LegalMove move = program_.moves(sample_[node].name)[best];
        const std::string cause =
            kept.empty() ? "they leave no move"
                         : fmt::format("they leave out {}, which gives at worst {}, and the rest give at best {}",
                                       quote(move.label), rating_text(rating(best).low), rating_text(best_kept));
        throw false_hint(model_, place_of_leap(position, best), "these leaps are false: " + cause, sample_[node].name);
      });
    }
  }

  /// The first hint on the rule of that move, which must have one.
  Place place_of_leap(const Position& position, std::size_t move) const {
    std::vector<std::size_t> rules;
    Interpreter(model_).moves(position, Interpreter::Labels::skipped,
                              [&](const Interpreter::Made& made) { rules.push_back(made.rule); });
    return std::ranges::find(model_.hints.leaps, rules[move], &Hints::Leap::rule)->condition.place;
  }

  static constexpr const char* in_image = "in the image, under the symmetry, of a position where";

  const Program& program_;
  const Model& model_;
  Testing testing_;
  std::uint64_t most_steps_;
  std::uint64_t extra_steps_ = 0;
  std::vector<Mapping> mappings_;
  std::optional<Mapping> folding_;
  Interpreter interpreter_;
  std::minstd_rand random_{1};
  Sample sample_;
  std::vector<Facts> facts_;
  std::vector<Facts> image_facts_;  ///< Of the canonical forms that differ.
  Tested tested_;
  bool faulted_ = false;
};

}  // namespace

std::vector<std::string> hint_names(const Model& model) {
  const Hints& hints = model.hints;
  std::vector<std::string> names;
  if (hints.progress) names.emplace_back("progress");
  if (hints.board != BoardSymmetry::none || !hints.arrays.empty()) names.emplace_back("symmetry");
  if (hints.estimate) names.emplace_back("estimate");
  if (hints.dead) names.emplace_back("dead");
  if (hints.bounds && !model.has_chance) names.emplace_back("bounds");
  if (!hints.key.empty() && !model.has_chance) names.emplace_back("key");
  if (!hints.leaps.empty() && !model.has_chance) names.emplace_back("leaps");
  return names;
}

Tested test_hints(const Program& program, const Key& start, Testing testing, const detail::Meter& meter) {
  if (testing != Testing::thorough && hint_names(program.model()).empty()) return {};
  return HintTester(program, testing, meter).test(start);
}

PositionError blame_progress(const Program& program, const Key& position) {
  const Model& model = program.model();
  Interpreter interpreter(model);
  const auto progress = [&](const Key& key) {
    return interpreter.facts(unpack(model, key.data()), detail::ask_progress).progress;
  };
  for (const LegalMove& move : program.moves(position)) {
    if (progress(move.next) > progress(position)) continue;
    return false_hint(model, model.hints.progress->place,
                      fmt::format("this progress is false: the move {} takes it from {} to {}, and must make it larger",
                                  quote(move.label), progress(position), progress(move.next)),
                      position);
  }
  return false_hint(model, model.hints.progress->place,
                    "this progress differs between symmetric positions, so it cannot be used with the symmetry",
                    position);
}

}  // namespace ramify::rules
