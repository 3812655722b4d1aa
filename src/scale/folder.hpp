// The work folder: its lock, its checkpoint, and the names of its runs.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <ramify/scale/job.hpp>
#include <set>
#include <string>

#include "scale/checkpoint.hpp"
#include "scale/file.hpp"

namespace ramify::detail {

/// Every rank writes runs here. Rank 0 alone holds the lock, writes the checkpoint and removes what it replaces.
class WorkFolder {
 public:
  explicit WorkFolder(const Job& job);

  /// Makes and locks the folder, and removes the files that an interrupted run left unfinished. Returns its
  /// checkpoint, if it has one. Throws `InputError` if it is in use or belongs to another job.
  std::optional<Checkpoint> claim();
  /// For the other ranks: throws `InputError` unless they see the folder that rank 0 claimed.
  void require_shared() const;
  /// Replaces the checkpoint at a stroke. Its runs must have been synced.
  void commit(const Checkpoint& checkpoint);

  std::string path_of(const std::string& name) const { return path_ + '/' + name; }
  /// A name that no other process, earlier or at the same time, gives to a file.
  std::string new_name();

  /// This process's files grew or went.
  void note_written(std::uint64_t bytes);
  void note_held(std::uint64_t bytes);
  void note_dropped(std::uint64_t bytes) { held_ -= bytes; }
  std::uint64_t written_bytes() const { return written_; }
  std::uint64_t peak_bytes() const { return peak_; }

 private:
  void lock();
  std::optional<Checkpoint> read_checkpoint() const;
  void remove_unfinished() const;

  std::string path_;
  std::string title_;
  std::string identity_;  ///< A digest.
  std::string prefix_;    ///< Of the name of every run of this job.
  std::string process_;   ///< Random.
  std::optional<File> lock_;
  std::set<std::string> committed_;
  std::atomic<std::uint64_t> names_ = 0;
  std::atomic<std::uint64_t> written_ = 0;
  std::atomic<std::uint64_t> held_ = 0;
  std::atomic<std::uint64_t> peak_ = 0;
};

}  // namespace ramify::detail
