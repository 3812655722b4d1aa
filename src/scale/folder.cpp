#include "scale/folder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <random>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include "support/errors.hpp"

namespace ramify::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = "ramify.lock";
constexpr const char* checkpoint_name = "ramify.checkpoint";
constexpr std::string_view magic = "Ramify checkpoint, format ";
constexpr std::string_view format = "1\n";
constexpr std::string_view run_suffix = ".run";

std::string random_digits() {
  std::random_device random;
  return digest(bytes_of(Words{random(), random(), random()})).substr(0, 12);
}

bool is_present(const std::string& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

}  // namespace

WorkFolder::WorkFolder(const Job& job)
    : path_(job.folder),
      title_(job.title),
      identity_(digest(job.identity)),
      prefix_("ramify-" + identity_.substr(0, 12) + '-'),
      process_(random_digits()) {}

std::optional<Checkpoint> WorkFolder::claim() {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) {
    const std::string message = "cannot make the work folder " + path_ + ": " + error.message();
    if (error == std::errc::no_space_on_device || error == std::errc::io_error) throw MachineError(message);
    throw InputError(message);
  }
  lock();
  std::optional<Checkpoint> checkpoint = read_checkpoint();
  if (checkpoint) committed_ = checkpoint->files();
  remove_unfinished();
  return checkpoint;
}

void WorkFolder::lock() {
  lock_.emplace(path_of(lock_name), O_RDWR | O_CREAT);
  // A process that has just been killed takes a moment to let go.
  for (int tries = 0; !lock_->try_lock(); ++tries) {
    if (tries == 30) throw InputError("another run is using the work folder " + path_);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void WorkFolder::require_shared() const {
  if (!is_present(path_of(lock_name))) {
    throw InputError("the work folder " + path_ + " must be on a file system that all ranks share");
  }
}

std::optional<Checkpoint> WorkFolder::read_checkpoint() const {
  if (!is_present(path_of(checkpoint_name))) return std::nullopt;
  const File file(path_of(checkpoint_name), O_RDONLY);
  if (file.read(0, magic.size()) != magic || file.size() < magic.size() + format.size()) file.damaged();
  if (file.read(magic.size(), format.size()) != format) {
    throw InputError("the work folder " + path_ + " was written by another version of Ramify; name another folder");
  }
  std::uint64_t offset = magic.size() + format.size();
  const Words words = words_of_bytes(file.read_frame(offset, magic));
  if (offset != file.size()) file.damaged();
  Unpacker in(words);
  const std::string title = in.text();
  if (in.text() != identity_) {
    throw InputError("the work folder " + path_ +
                     " belongs to another search, with other rules, parameters or options (" + title +
                     "); name another folder, or empty this one");
  }
  return Checkpoint::unpack(in.words());
}

void WorkFolder::remove_unfinished() const {
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename().string();
    const bool ours = name.starts_with(prefix_) && name.ends_with(run_suffix);
    if (ours && !committed_.contains(name)) unlink(entry.path().c_str());
  }
}

void WorkFolder::commit(const Checkpoint& checkpoint) {
  // The draft is named as a run, so that it goes with them if it is never finished.
  const std::string draft = path_of(new_name());
  File file(draft, O_WRONLY | O_CREAT | O_EXCL);
  file.append(std::string(magic).append(format));
  file.append_frame(bytes_of(Packer().text(title_).text(identity_).words(checkpoint.pack()).packed()), magic);
  file.sync();
  file.close();
  // The new runs' names must be on disk before the checkpoint, and the checkpoint before the old runs go.
  const File folder(path_, O_RDONLY | O_DIRECTORY);
  folder.sync();
  fs::rename(draft, path_of(checkpoint_name));
  folder.sync();
  for (const std::string& name : std::exchange(committed_, checkpoint.files())) {
    if (!committed_.contains(name)) unlink(path_of(name).c_str());
  }
}

std::string WorkFolder::new_name() { return (prefix_ + process_ + '-' + std::to_string(names_++)).append(run_suffix); }

void WorkFolder::note_written(std::uint64_t bytes) {
  written_ += bytes;
  note_held(bytes);
}

void WorkFolder::note_held(std::uint64_t bytes) {
  const std::uint64_t held = held_ += bytes;
  for (std::uint64_t peak = peak_; peak < held && !peak_.compare_exchange_weak(peak, held);) {
  }
}

}  // namespace ramify::detail
