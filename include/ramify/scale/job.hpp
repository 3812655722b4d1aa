// The compiled part of `ramify::scale`, as its templates and the command line see it.
#pragma once

#include <cstdint>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <ramify/puzzle/route.hpp>
#include <string>

namespace ramify::scale {

/// What one run of a search took, over all its ranks.
struct Usage {
  unsigned ranks = 1;
  std::optional<std::uint64_t> resumed_at;  ///< The depth of the checkpoint that it went on from.
  std::uint64_t disk_bytes = 0;             ///< The sum of the most that each rank held on disk at once.
  std::uint64_t written_bytes = 0;
  std::uint64_t sent_bytes = 0;  ///< From one rank to another.
};

template <class Answer>
struct Measured : Answer {
  Usage usage;
};

/// This process's number, from 0. Every rank gets the same answers, so let rank 0 print them.
unsigned rank();

}  // namespace ramify::scale

namespace ramify::detail {

struct Job {
  std::string folder;    ///< Empty: the layers stay in memory.
  std::string title;     ///< For the message that refuses the folder to another job.
  std::string identity;  ///< Bytes that differ whenever the rules do.
};

constexpr bool runs_at_scale(Algorithm algorithm) {
  return algorithm == Algorithm::automatic || algorithm == Algorithm::bfs || algorithm == Algorithm::layered;
}

/// Fills in the defaults so that the ranks on one machine share it, and takes no more threads than the memory feeds.
Budget share_of_node(Budget budget);

/// A digest of what the rules do along a fixed walk, to tell apart models whose source is not known.
std::string sample_rules(const Space& space);

/// Every rank must call these alike.
scale::Measured<Counts> count_at_scale(const Space& space, Meter& meter, const Job& job);
scale::Measured<Route> solve_at_scale(const Space& space, const Options& options, Meter& meter, const Job& job);

}  // namespace ramify::detail
