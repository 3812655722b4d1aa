// One rank's part of a search on disk, and how the ranks save it together and find it again.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scale/checkpoint.hpp"
#include "scale/cluster.hpp"
#include "scale/folder.hpp"
#include "scale/sorter.hpp"

namespace ramify::detail {

/// Every rank must call each member alike.
class Ledger {
 public:
  /// Claims the folder, and reads its checkpoint if it has one.
  Ledger(WorkFolder& folder, Cluster& cluster);

  WorkFolder& folder() const { return folder_; }
  /// The depth of the checkpoint that it found.
  std::optional<std::uint64_t> resumed_at() const { return resumed_at_; }

  /// Opens this rank's runs of that checkpoint, which any number of ranks may have made.
  void restore(const Shelf& layer_shelf, Sorter& seen_sorter);
  /// Makes a checkpoint of the members below.
  void save();
  /// Notes a finished step over so many positions of all ranks, and says whether to save.
  bool is_due_after(std::uint64_t positions);

  Milestone milestone;
  std::vector<RunSet> layers;
  std::vector<RunSet> seen;

 private:
  Share deal() const;

  WorkFolder& folder_;
  Cluster& cluster_;
  std::optional<std::uint64_t> resumed_at_;
  std::uint64_t steps_ = 0;
  std::uint64_t unsaved_positions_ = 0;
  std::vector<Share> found_;
  RunSet saved_;  ///< Held only so that they count as disk in use until a checkpoint replaces them.
};

}  // namespace ramify::detail
