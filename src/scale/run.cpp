#include "scale/run.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "scale/codec.hpp"
#include "support/bisect.hpp"

namespace ramify::detail {
namespace {

/// Indexes are held in memory, so a longer run, or one of wider records, gets its marks further apart. It is even.
std::size_t most_marks(std::size_t mark_words) { return 2 * std::clamp<std::size_t>(512 / mark_words, 4, 128); }

}  // namespace

Run::Run(const Shelf& shelf) : shelf_(shelf), entry_{shelf.folder.new_name()} {}

Run::Run(const Shelf& shelf, RunEntry entry) : shelf_(shelf), entry_(std::move(entry)), durable_(true) {
  const File file(path(), O_RDONLY);
  bytes_ = entry_.index_offset;
  index_ = words_of_bytes(file.read_frame(bytes_, entry_.name));
  if (bytes_ != file.size() || marks() == 0) file.damaged();
  shelf_.folder.note_held(bytes_);
}

Run::~Run() {
  if (!durable_) unlink(path().c_str());
  shelf_.folder.note_dropped(bytes_);
}

void Run::make_durable() {
  if (!durable_) File(path(), O_WRONLY).sync();
  durable_ = true;
}

std::uint64_t records_in(const RunSet& set) {
  std::uint64_t records = 0;
  for (const auto& run : set) records += run->entry().records;
  return records;
}

RunSet joined(std::span<const RunSet> sets) {
  RunSet runs;
  for (const RunSet& set : sets) runs.insert(runs.end(), set.begin(), set.end());
  return runs;
}

std::vector<RunEntry> entries_of(const RunSet& set) {
  std::vector<RunEntry> entries;
  for (const auto& run : set) entries.push_back(run->entry());
  return entries;
}

void RunWriter::write(std::span<const Word> records) {
  while (!records.empty()) {
    const std::size_t taken = std::min(records.size(), shelf_.block_words() - block_.size());
    block_.append(records.data(), taken);
    records = records.subspan(taken);
    if (block_.size() == shelf_.block_words()) write_block();
  }
}

void RunWriter::finish(RunSet& set) {
  if (!block_.empty()) write_block();
  if (!run_) return;
  run_->entry_.index_offset = file_->size();
  write_frame(bytes_of(run_->index_));
  file_->close();
  set.push_back(std::move(run_));
}

void RunWriter::write_block() {
  shelf_.meter.poll();
  if (!run_) {
    run_ = std::make_shared<Run>(shelf_);
    file_.emplace(run_->path(), O_WRONLY | O_CREAT | O_EXCL);
  }
  if (blocks_++ % blocks_per_mark_ == 0) mark_block();
  write_frame(encode_block({block_.data(), block_.size()}, shelf_.layout.words));
  run_->entry_.records += block_.size() / shelf_.layout.words;
  block_.clear();
}

void RunWriter::write_frame(std::string_view bytes) {
  file_->append_frame(bytes, run_->entry_.name);
  shelf_.folder.note_written(file_->size() - std::exchange(run_->bytes_, file_->size()));
}

void RunWriter::mark_block() {
  Words& index = run_->index_;
  const std::size_t stride = run_->mark_words();
  if (run_->marks() == most_marks(stride)) {
    for (std::size_t mark = 1; mark < most_marks(stride) / 2; ++mark) {
      std::copy_n(&index[2 * mark * stride], stride, &index[mark * stride]);
    }
    index.resize(index.size() / 2);
    blocks_per_mark_ *= 2;
  }
  index.insert(index.end(), block_.data(), block_.data() + shelf_.layout.words);
  index.push_back(file_->size());
}

RunReader::RunReader(const Shelf& shelf, RunSet set, KeyRange range)
    : shelf_(shelf),
      set_(std::move(set)),
      range_(std::move(range)),
      block_(shelf.meter, std::min<std::size_t>(shelf.block_words(), records_in(set_) * shelf.layout.words)) {}

bool RunReader::refill() {
  for (at = end; at == end && find_block();) {
    const std::string bytes = file_->read_frame(offset_, set_[run_]->entry().name);
    const std::size_t words = decode_block(bytes, shelf_.layout.words, {block_.data(), block_.size()});
    if (words == 0) file_->damaged();
    at = block_.data();
    end = at + words;
    if (!range_.high.empty()) end = lower_bound(range_.high);
    if (end != at + words) run_ = set_.size();
    if (!range_.low.empty()) at = lower_bound(range_.low);
  }
  return at != end;
}

const Word* RunReader::find_from(const Word* record) {
  const Layout& layout = shelf_.layout;
  if (at == end || layout.before(end - layout.words, record)) {
    range_.low.assign(record, record + layout.words);
    if (!refill()) return nullptr;
  }
  while (layout.before(at, record)) at += layout.words;
  return at;
}

/// Goes to the next block that may hold a record of the range.
bool RunReader::find_block() {
  for (; run_ < set_.size(); ++run_, offset_ = 0, file_.reset()) {
    const Run& run = *set_[run_];
    if (!range_.high.empty() && !shelf_.layout.before(run.marked_record(0), range_.high.data())) break;
    if (offset_ == run.entry().index_offset) continue;
    if (run_ + 1 < set_.size() && !is_past_low(set_[run_ + 1]->marked_record(0))) continue;
    const std::size_t past =
        first_failing(run.marks(), [&](auto mark) { return !is_past_low(run.marked_record(mark)); });
    if (past > 0) offset_ = std::max(offset_, run.marked_offset(past - 1));
    if (!file_) file_.emplace(run.path(), O_RDONLY);
    return true;
  }
  return false;
}

bool RunReader::is_past_low(const Word* record) const {
  return range_.low.empty() || shelf_.layout.before(range_.low.data(), record);
}

/// The window's first record that is not before the key.
Word* RunReader::lower_bound(const Key& key) const {
  const std::size_t words = shelf_.layout.words;
  const auto is_before = [&](std::size_t i) { return shelf_.layout.before(at + (i * words), key.data()); };
  return at + (first_failing(static_cast<std::size_t>(end - at) / words, is_before) * words);
}

}  // namespace ramify::detail
