// What a `Problem` holds, and how the API runs work on it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <ramify/api/api.hpp>
#include <string>
#include <string_view>

#include "explore/subject.hpp"
#include "notation/notation.hpp"
#include "plan/solver.hpp"
#include "rules/analyse/hints.hpp"
#include "table/table.hpp"

namespace ramify::api {

struct TableFile {
  explicit TableFile(const std::string& file) : path(file), table(file) {}

  std::string path;
  std::mutex reading;  ///< Guards the table, but for its subject.
  table::Table table;
};

struct Instance : Task {
  std::shared_ptr<const notation::Notation> notation;
  std::shared_ptr<const Solver> solver;  ///< Null if there is a table.
  std::shared_ptr<TableFile> table;
  std::shared_ptr<const Config> config;
  std::string model;  ///< The catalog name or the path that it was loaded by.

  std::string write(const Key& position) const { return notation->write(*program, position); }
  /// The model and its short settings, on one line.
  std::string title() const;
  /// A copy with the request's options.
  Instance asked(const Request& request) const;
  /// For pictures and play. The caller holds `lock_table()`, or is the only thread.
  explore::Subject subject() const;
  std::unique_lock<std::mutex> lock_table() const;
};

/// The problem whose positions `count` counts, which is nearly always the same.
Problem to_count(const Problem& problem);

/// Shows a meter in a `Progress`, unless that is null or shows another already.
class Watched {
 public:
  Watched(Progress* progress, const Meter& meter);
  Watched(const Watched&) = delete;
  Watched& operator=(const Watched&) = delete;
  ~Watched();

 private:
  Progress* progress_ = nullptr;
};

/// Runs `work`. A fault in one position comes out as an `InputError` with that position and the moves to it.
void explaining_faults(const Instance& problem, const std::function<void()>& work);

/// Throws `PositionError` if a sample shows a hint that is in use to be false.
void sample_hints(const Instance& problem, rules::Testing testing);

using Work = std::function<void(const Instance&, Meter&)>;

/// The same, on the problem with the request's options and a meter for its budget. If the work lets `Stopped` out,
/// the result says so.
void run(Result& result, const Request& request, const Work& work);

/// Copies a search's status, reason, hints and figures.
inline void take_over(ramify::Result& result, const ramify::Result& from) { result = from; }

}  // namespace ramify::api
