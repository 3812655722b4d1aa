// From a space's values to a table file, whatever the model and its codes are.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <ramify/game/retrograde.hpp>
#include <ramify/scale/job.hpp>
#include <vector>

#include "scale/table/format.hpp"
#include "scale/table/tally.hpp"

namespace ramify::table {

struct Contents {
  Description description;
  std::vector<Word> start;  ///< Its code.
  /// Called from many threads at once.
  std::function<void(const Word* keys, std::size_t count, Word* codes)> encode;
};

/// Throws if no table can be written there. A bad path should cost no work and a kill should leave no draft, so a
/// file is tried first and made last.
void try_path(const std::filesystem::path& path);

/// Writes the table and completes the tally. When it is stopped, the file is left as it was.
void fill(const std::filesystem::path& path, const Contents& contents, const detail::Retrograde& solved,
          detail::Meter& meter, Tally& tally);

/// The same, solved in the job's folder. Every rank must call it. Rank 0 writes the file, and only its tally is
/// complete.
scale::Measured<Tally> fill_at_scale(const std::filesystem::path& path, const Contents& contents,
                                     const detail::Space& space, detail::Meter& meter, const detail::Job& job);

}  // namespace ramify::table
