#include "rules/analyse/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <tuple>

#include "rules/analyse/sample.hpp"
#include "rules/analyse/symmetry.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/model/packing.hpp"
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

/// One of the maps that generate the symmetries.
struct Mapping {
  std::string name;
  Place place;
  std::function<Key(const Key&)> apply;
};

std::vector<Mapping> mappings_of(const Program& program) {
  const Model& model = program.model();
  const runtime::Group group = program.symmetry().group();
  std::vector<Mapping> mappings;
  for (std::size_t image = 1; image < group.images; ++image) {
    mappings.push_back({program.symmetry().names()[image], model.hints.board_place, [group, image](const Key& key) {
                          Key mapped(key.size());
                          runtime::image_of(group, image, key.data(), mapped.data());
                          return mapped;
                        }});
  }
  for (const Hints::Interchangeable& array : model.hints.arrays) {
    const Variable& variable = model.variables[array.variable];
    for (const std::vector<std::size_t>& rows : alike_rows(variable)) {
      for (std::size_t next = 1; next < rows.size(); ++next) {
        const std::size_t i = rows[next - 1];
        const std::size_t j = rows[next];
        mappings.push_back(
            {fmt::format("swapping {} and {}", element_name(model, variable, i), element_name(model, variable, j)),
             array.place, [a = row_of(variable, i), b = row_of(variable, j)](Key key) {
               runtime::swap_fields(key.data(), a, b);
               return key;
             }});
      }
    }
  }
  return mappings;
}

class HintTester {
 public:
  HintTester(const Program& program, Testing testing, const detail::Meter& meter)
      : program_(program),
        model_(program.model()),
        thorough_(testing == Testing::thorough),
        most_steps_(thorough_ ? 60'000'000 : 150'000),
        mappings_(mappings_of(program)),
        interpreter_(model_, [this, &meter](std::uint64_t /*steps*/) {
          meter.poll();
          if (spent() > most_steps_) throw OutOfSteps();
        }) {}

  Tested test(const Key& start) {
    try {
      explore(start);
    } catch (const OutOfSteps&) {
      tested_.complete = false;
    }
    test_estimate_and_dead();
    test_bounds();
    return tested_;
  }

 private:
  struct Child {
    Key key;
    Cost cost;
    bool again;

    friend auto operator<=>(const Child&, const Child&) = default;
  };

  std::uint64_t spent() const { return interpreter_.steps() + extra_steps_; }

  /// In a quick test, a fault only ends the work on that position.
  template <class Work>
  void at(const Key& key, const Work& work) {
    try {
      work(unpack(model_, key.data()));
    } catch (const Fault& fault) {
      if (thorough_) throw PositionError(describe(model_.source, fault), key);
      faulted_ = true;
    }
  }

  void explore(const Key& start) {
    add(start);
    std::size_t next = 0;
    while (next < sample_.size() && spent() < most_steps_ / 3 * 2) expand(next++);
    tested_.complete = next == sample_.size() && !faulted_;
    for (std::size_t here = 0, plies = 0; next < sample_.size() && spent() < most_steps_; extra_steps_ += 10) {
      if (!sample_[here].expanded) expand(here);
      const auto& links = sample_[here].links;
      plies = links.empty() || plies == 1000 ? 0 : plies + 1;
      here = plies == 0 ? 0 : links[random_() % links.size()].to;
    }
  }

  std::size_t add(const Key& key) {
    const auto [found, fresh] = numbers_.try_emplace(key, sample_.size());
    extra_steps_ += 10 + key.size();
    if (!fresh) return found->second;
    Facts facts{};
    facts.progress = INT64_MAX;  // So that a position that cannot be judged blames no move.
    at(key, [&](const Position& position) { facts = interpreter_.facts(position, everything); });
    sample_.push_back({key, facts, false, {}});
    return found->second;
  }

  std::vector<Child> children_of(const Position& position) {
    std::vector<Child> children;
    const auto labels = thorough_ ? Interpreter::Labels::wanted : Interpreter::Labels::skipped;
    interpreter_.moves(position, labels, [&](const Interpreter::Made& made) {
      children.push_back({Key(model_.words), made.cost, made.again});
      pack(model_, made.next, children.back().key.data());
    });
    return children;
  }

  void expand(std::size_t number) {
    const Key key = sample_[number].key;
    at(key, [&](const Position& position) {
      const std::vector<Child> children = children_of(position);
      if (thorough_ && !model_.shows.empty()) picture_of(model_, position);
      std::vector<Sampled::Link> links;
      for (const Child& child : children) {
        links.push_back({add(child.key), child.cost, child.again});
        const Score before = sample_[number].facts.progress;
        if (model_.hints.progress && before != INT64_MAX && sample_[links.back().to].facts.progress <= before) {
          throw blame_progress(program_, key);
        }
      }
      sample_[number].links = std::move(links);
      sample_[number].expanded = true;
      // A quick test reaches more positions by trying one map on each, after all of them on the first.
      for (std::size_t i = 0; i < mappings_.size(); ++i) {
        if (thorough_ || tested_.positions == 0 || i == tested_.positions % mappings_.size()) {
          test_mapping(mappings_[i], sample_[number], children);
        }
      }
      ++tested_.positions;
    });
  }

  void test_mapping(const Mapping& mapping, const Sampled& here, std::vector<Child> children) {
    const auto refute = [&](const std::string& cause) {
      throw false_hint(model_, mapping.place, fmt::format("this symmetry is false: under {}, {}", mapping.name, cause),
                       here.key);
    };
    const Position image = unpack(model_, mapping.apply(here.key).data());
    std::vector<Child> of_image;
    try {
      const Facts facts = interpreter_.facts(image, detail::ask_ending);
      if (facts.over != here.facts.over || facts.score != here.facts.score) {
        refute(model_.is_game ? "the verdict changes" : "a goal and a position that is no goal change places");
      }
      of_image = children_of(image);
    } catch (const Fault& fault) {
      refute(fmt::format("the rules fail: {}", fault.what()));
    }
    for (Child& child : children) child.key = mapping.apply(child.key);
    const std::set<Child> expected(children.begin(), children.end());
    const std::set<Child> found(of_image.begin(), of_image.end());
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (!found.contains(children[i]))
        refute(fmt::format("the move {} has no counterpart", quote(program_.moves(here.key)[i].label)));
    }
    if (found != expected) refute("the position gains a move");
  }

  void test_estimate_and_dead() const {
    const Hints& hints = model_.hints;
    if (!hints.estimate && !hints.dead) return;
    const auto costs = costs_to_goal(sample_);
    for (std::size_t at = 0; at < sample_.size(); ++at) {
      const Facts& facts = sample_[at].facts;
      if (!costs[at]) continue;
      if (facts.dead) {
        throw false_hint(
            model_, hints.dead->place,
            fmt::format("this dead hint is false: it holds where a goal can be reached for a cost of {}", *costs[at]),
            sample_[at].key);
      }
      if (facts.estimate > *costs[at]) {
        throw false_hint(model_, hints.estimate->place,
                         fmt::format("this estimate is false: it is {} where a goal can be reached for a cost of {}",
                                     facts.estimate, *costs[at]),
                         sample_[at].key);
      }
    }
  }

  void test_bounds() {
    if (!model_.hints.bounds) return;
    const std::vector<Bounds> scores = proved_scores(sample_, model_.is_scored, tested_.complete);
    Interpreter unhurried(model_);
    for (std::size_t number = 0; number < sample_.size(); ++number) {
      if (!sample_[number].expanded || sample_[number].links.empty()) continue;
      at(sample_[number].key, [&](const Position& position) {
        const Bounds claimed = unhurried.bounds(position);
        const Bounds proved = scores[number];
        if (claimed.low <= proved.high && proved.low <= claimed.high) return;
        const bool too_low = claimed.high < proved.low;
        throw false_hint(
            model_, model_.hints.bounds->place,
            fmt::format("these bounds are false: they are {}..{} where the mover's score is at {} {}", claimed.low,
                        claimed.high, too_low ? "least" : "most", too_low ? proved.low : proved.high),
            sample_[number].key);
      });
    }
  }

  const Program& program_;
  const Model& model_;
  bool thorough_;
  std::uint64_t most_steps_;
  std::uint64_t extra_steps_ = 0;
  std::vector<Mapping> mappings_;
  Interpreter interpreter_;
  std::minstd_rand random_{1};
  Sample sample_;
  std::map<Key, std::size_t> numbers_;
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
  if (hints.bounds) names.emplace_back("bounds");
  return names;
}

Tested test_hints(const Program& program, const Key& start, Testing testing, const detail::Meter& meter) {
  if (testing == Testing::quick && hint_names(program.model()).empty()) return {};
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
