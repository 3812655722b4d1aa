// A run is a file of distinct records in rising order: compressed blocks, then an index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ramify/store/buffer.hpp>
#include <span>
#include <vector>

#include "scale/checkpoint.hpp"
#include "scale/file.hpp"
#include "scale/folder.hpp"
#include "scale/order.hpp"

namespace ramify::detail {

/// Where runs are kept, and what their records are.
struct Shelf {
  WorkFolder& folder;
  Meter& meter;
  Layout layout;

  /// The most words in a block. It is part of the format.
  std::size_t block_words() const { return std::max<std::size_t>(1, 8192 / layout.words) * layout.words; }
};

/// Its file goes with it, unless it has been made durable: then only a later checkpoint removes the file.
class Run {
 public:
  /// A new run, for a `RunWriter` to fill.
  explicit Run(const Shelf& shelf);
  /// A run of a checkpoint.
  Run(const Shelf& shelf, RunEntry entry);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  const RunEntry& entry() const { return entry_; }
  std::string path() const { return shelf_.folder.path_of(entry_.name); }
  void make_durable();

  /// The index marks evenly spaced blocks, the first among them, each by its first record and its offset.
  std::size_t marks() const { return index_.size() / mark_words(); }
  const Word* marked_record(std::size_t mark) const { return &index_[mark * mark_words()]; }
  std::uint64_t marked_offset(std::size_t mark) const { return marked_record(mark)[shelf_.layout.words]; }

 private:
  friend class RunWriter;

  std::size_t mark_words() const { return shelf_.layout.words + 1; }

  Shelf shelf_;
  RunEntry entry_;
  Words index_;
  std::uint64_t bytes_ = 0;
  bool durable_ = false;
};

/// A set of records, partitioned into runs: all of one run comes before all of the next.
using RunSet = std::vector<std::shared_ptr<Run>>;

std::uint64_t records_in(const RunSet& set);
/// All their runs, in turn.
RunSet joined(std::span<const RunSet> sets);
std::vector<RunEntry> entries_of(const RunSet& set);

class RunWriter {
 public:
  explicit RunWriter(const Shelf& shelf) : shelf_(shelf), block_(shelf.meter) {}

  void write(std::span<const Word> records);
  /// Adds the run to `set`, unless it is empty.
  void finish(RunSet& set);

 private:
  void write_block();
  void write_frame(std::string_view bytes);
  void mark_block();

  Shelf shelf_;
  Buffer<Word> block_;
  std::shared_ptr<Run> run_;
  std::optional<File> file_;
  std::uint64_t blocks_ = 0;
  std::uint64_t blocks_per_mark_ = 1;
};

/// Records in rising order, a window at a time. The reader may change the window, and moves `at` along it.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// Replaces the window with the next, which is not empty. False at the end.
  virtual bool refill() = 0;
  bool ready() { return at != end || refill(); }

  Word* at = nullptr;
  Word* end = nullptr;
};

/// The positions from `low` up to but without `high`. An empty key sets no bound.
struct KeyRange {
  Key low;
  Key high;
};

/// Reads the part of a set that lies in a range. It only ever goes forward in a file.
class RunReader final : public Stream {
 public:
  RunReader(const Shelf& shelf, RunSet set, KeyRange range);

  bool refill() override;
  /// Moves on to the first record that is not before this one, and returns it. Null if there is none.
  const Word* find_from(const Word* record);

 private:
  bool find_block();
  bool is_past_low(const Word* record) const;
  Word* lower_bound(const Key& key) const;

  Shelf shelf_;
  RunSet set_;
  KeyRange range_;
  Buffer<Word> block_;
  std::size_t run_ = 0;
  std::optional<File> file_;
  std::uint64_t offset_ = 0;
};

}  // namespace ramify::detail
