// `ramify::api`: everything that the command line does with a rules file. It never prints. Bad input throws
// `InputError` and a failure of the machine `MachineError`. A spent budget is a result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <ramify/api/problem.hpp>
#include <ramify/api/results.hpp>
#include <ramify/model/options.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::api {

/// Lets another thread see how far a call has come.
class Progress {
 public:
  struct Reading {
    const char* activity;
    std::uint64_t depth;
    std::uint64_t positions;
    std::size_t bytes;
    double seconds;
  };

  /// None while no call is running.
  std::optional<Reading> read() const;

 private:
  friend class Watched;

  mutable std::mutex mutex_;
  const detail::Meter* meter_ = nullptr;
};

struct Request : Options {
  bool shortest = false;  ///< Puzzles: prove the optimum, even where a model's default is a quick answer.
  bool each = false;      ///< Games, and puzzles with chance: the value of every move.
  bool line = false;      ///< Games: best play to the end.
  /// Keeps the search in this folder, with checkpoints. The same call resumes it.
  std::optional<std::string> work;
  bool ranks = false;  ///< Every MPI rank makes this call, and they share the work if they can.
  Progress* progress = nullptr;
  bool unique = false;  ///< Puzzles: say whether there is a second shortest solution.
  /// Games: a proof file. `solve` writes it, and `draw` takes its `strategy` from it.
  std::optional<std::string> proof = std::nullopt;
};

/// The budget's depth is the picture's.
struct TreeRequest : Request {
  std::string format = "text";  ///< Or svg, dot, tex, efg, json, html, png or pdf.
  bool values = false;
  bool strategy = false;
  bool graph = false;
  bool alpha_beta = false;
  bool colour = false;  ///< For text in a terminal.
};

/// A game tree as courses set it: nested lists of numbers.
struct Leaves {
  std::string text;
  bool root_minimises = false;
  std::size_t branching = 0;  ///< If it is not 0, the text is one row of leaves.
  std::optional<std::string> levels =
      std::nullopt;  ///< For expectimax: from the root down and round again, as "max,chance,min".
};

Answer solve(const Problem& problem, const Request& request = {});
/// Counts a puzzle's shortest solutions, and passes each, or the first `limit`, to `take`.
Listing solve_all(const Problem& problem, const std::function<void(const Answer&)>& take,
                  std::optional<std::uint64_t> limit = {}, const Request& request = {});
Counts count(const Problem& problem, const Request& request = {});
/// What `solve` and `count` would do, without the search.
Plan explain(const Problem& problem, const Request& request = {});
Plan explain_count(const Problem& problem, const Request& request = {});
Analysis analyze(const Problem& problem, const Request& request = {});
/// If it is stopped, its `bytes` may be empty.
Tree draw(const Problem& problem, const TreeRequest& request = {});
/// The result has no `problem`.
Tree draw(const Leaves& leaves, const TreeRequest& request = {});

/// When it is stopped, the file is left as it was.
TableInfo build_table(const Problem& problem, const std::string& path, const Request& request = {});
/// For a problem of `Context::open_table`. A fault in the file is a `MachineError`.
TableInfo verify_table(const Problem& problem, const Request& request = {});

Choices choices(const Problem& problem);
/// These throw `InputError` for the first move that is not legal. The positions begin with the start.
Verified verify(const Problem& problem, std::string_view moves);
Verified verify(const Problem& problem, const std::vector<std::string>& positions);
/// Follows a proof file's strategies with the reference interpreter. Throws `InputError` if it is for another problem
/// or does not hold, and `MachineError` if it is damaged.
ProofInfo verify_proof(const Problem& problem, const std::string& path, const Request& request = {});
/// Throws `InputError` for a false hint or a broken range.
Checked check(const Problem& problem, const Request& request = {});

}  // namespace ramify::api
