// How hard a picture is.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/api/generate.hpp>
#include <vector>

#include "generate/pictures.hpp"
#include "generate/survey.hpp"

namespace ramify::generation {

struct Rated {
  Squares level;
  std::uint64_t length = 0;       ///< 0 if no solution is known.
  bool is_wanted = false;         ///< Its length is in range, and it has one solution if that was asked for.
  double merit = 0;               ///< What the climb raises: mostly the length.
  std::size_t positions = 0;      ///< Of its space, if all were listed.
  std::vector<Squares> siblings;  ///< Other starts in that space.
};

/// Many threads may use it at once.
class Rater {
 public:
  /// Solves the example.
  Rater(const api::Rules& rules, const api::Problem& example, const Pictures& pictures,
        const api::GenerateRequest& request, detail::Meter& meter);

  /// Where the space is small, this is its best start that can be drawn. None if its merit is below `bar`, or if its
  /// space is far larger than `usual_positions`, unless that is 0: such a one would take the time of many others.
  std::optional<Rated> rate(const Squares& squares, double bar, std::size_t usual_positions, Random& random) const;
  /// The wanted ones in the level's space, the hardest first.
  std::vector<Rated> other_starts(const Rated& level, std::size_t most) const;
  /// By the solver, on the picture as users will give it. None if it is not wanted after all.
  std::optional<std::uint64_t> prove(const Rated& level);

 private:
  std::optional<api::Problem> bind(const Squares& squares) const;
  api::Request request_within(std::size_t memory) const;
  Rated judged(Squares level, std::uint64_t length, bool is_unique) const;
  Rated solved(const Squares& level, const api::Problem& problem, double bar, std::size_t memory) const;
  std::optional<Squares> redrawn(const Squares& squares, const api::Problem& problem,
                                 const detail::Key& position) const;
  std::optional<Rated> best_start(const Squares& squares, const api::Problem& problem, const Survey& survey, double bar,
                                  Random& random) const;

  const api::Rules& rules_;
  api::Problem example_;
  const Pictures& pictures_;
  const api::GenerateRequest& request_;
  detail::Meter& meter_;
  std::uint64_t min_length_ = 1;
  std::size_t memory_ = 0;  ///< For one candidate's search.
  bool surveys_ = false;
  /// Proofs that agreed with the rating, less those that did not. A drawing may leave out part of a position.
  std::atomic<int> trust_ = 3;
};

}  // namespace ramify::generation
