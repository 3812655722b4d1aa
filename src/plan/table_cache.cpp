// A table's file holds its bytes, then a checksum for each piece of them, then its recipe in full.
#include "plan/table_cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>
#include <mutex>
#include <optional>
#include <ramify/model/parallel.hpp>
#include <ramify/store/buffer.hpp>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "support/atomic_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace ramify {
namespace {

namespace fs = std::filesystem;
using detail::Meter;

/// Small enough to be still in the processor's cache when it is summed.
constexpr std::size_t piece_bytes = std::size_t{1} << 18;

using Bytes = std::shared_ptr<char>;

/// Zeros. They outlive the problem that asked for them, so they have a meter of their own.
Bytes allocate(std::size_t size) {
  struct Memory {
    explicit Memory(std::size_t bytes) : table(meter, std::max<std::size_t>(bytes, 1)) {}
    Meter meter{{.threads = 1, .memory = std::numeric_limits<std::size_t>::max()}};
    detail::Buffer<char> table;
  };
  const auto memory = std::make_shared<Memory>(size);
  return {memory, memory->table.data()};
}

/// Null if it fails. Files are replaced and never rewritten, so a mapping does not change once it is checked.
Bytes map_file(const fs::path& path, std::size_t size) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  void* const mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (mapping == MAP_FAILED) return nullptr;
  return {static_cast<char*>(mapping), [size](char* bytes) { munmap(bytes, size); }};
}

std::string identity_of(const TableRecipe& recipe) {
  return fmt::format("ramify {} table {} of {} bytes\n{}", RAMIFY_VERSION, recipe.name, recipe.bytes, recipe.details);
}

std::size_t pieces_of(std::size_t bytes) { return (bytes + piece_bytes - 1) / piece_bytes; }

std::span<char> piece_of(std::span<char> table, std::size_t piece) {
  return table.subspan(piece * piece_bytes, std::min(piece_bytes, table.size() - (piece * piece_bytes)));
}

class TableFile {
 public:
  explicit TableFile(const TableRecipe& recipe) : identity_(identity_of(recipe)), bytes_(recipe.bytes) {
    if (const auto folder = cache_folder("tables")) {
      path_ = *folder / fmt::format("{}-{:016x}", recipe.name, XXH3_64bits(identity_.data(), identity_.size()));
    }
  }

  bool exists() const {
    std::error_code ignored;
    return path_ && fs::file_size(*path_, ignored) == bytes_ + trailer_bytes();
  }

  /// Null if the file is missing or damaged.
  Bytes load(TableUse use, Meter& meter) const {
    if (!exists()) return nullptr;
    const Bytes mapping = use == TableUse::light ? map_file(*path_, bytes_) : nullptr;
    const Bytes bytes = mapping ? mapping : allocate(bytes_);
    const std::span table(bytes.get(), bytes_);
    std::vector<XXH64_hash_t> sums(pieces_of(bytes_));
    std::atomic<bool> whole = true;
    detail::parallel_for(meter.threads(), sums.size(), 64, [&](unsigned, std::size_t begin, std::size_t end) {
      meter.poll();
      std::ifstream file = open_at(begin * piece_bytes);
      for (std::size_t piece = begin; piece < end; ++piece) {
        if (!mapping && !read(file, piece_of(table, piece))) whole = false;
        sums[piece] = sum_of(table, piece);
      }
    });
    std::string found(trailer_bytes(), '\0');
    std::ifstream file = open_at(bytes_);
    return whole && read(file, found) && found == trailer(sums) ? bytes : nullptr;
  }

  void save(std::span<char> table) const {
    if (!path_) return;
    std::vector<XXH64_hash_t> sums(pieces_of(bytes_));
    for (std::size_t piece = 0; piece < sums.size(); ++piece) sums[piece] = sum_of(table, piece);
    try {
      AtomicFile file(*path_);
      file.write({table.data(), table.size()});
      file.write(trailer(sums));
      file.commit();
    } catch (const MachineError&) {  // NOLINT(bugprone-empty-catch): a full disk costs only the next run's time
    } catch (const InputError&) {    // NOLINT(bugprone-empty-catch): so does a folder that has been removed
    }
  }

 private:
  static XXH64_hash_t sum_of(std::span<char> table, std::size_t piece) {
    const std::span<char> bytes = piece_of(table, piece);
    return XXH3_64bits(bytes.data(), bytes.size());
  }

  static bool read(std::ifstream& file, std::span<char> into) {
    return file.read(into.data(), static_cast<std::streamsize>(into.size())).good();
  }

  std::ifstream open_at(std::size_t offset) const {
    std::ifstream file(*path_, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(offset));
    return file;
  }

  std::size_t trailer_bytes() const { return (16 * pieces_of(bytes_)) + identity_.size(); }

  std::string trailer(const std::vector<XXH64_hash_t>& sums) const {
    std::string text;
    for (const XXH64_hash_t sum : sums) text += fmt::format("{:016x}", sum);
    return text + identity_;
  }

  std::string identity_;
  std::size_t bytes_;
  std::optional<fs::path> path_;
};

/// The tables that this process has used, by identity.
class Shelf {
 public:
  Bytes find(const std::string& identity) {
    const std::scoped_lock lock(mutex_);
    const auto found = tables_.find(identity);
    return found == tables_.end() ? nullptr : found->second.bytes;
  }

  void add(const std::string& identity, Bytes bytes, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    tables_[identity] = {std::move(bytes), size};
  }

  /// Held while a table is loaded or built, so that threads which want the same one wait for the first.
  std::unique_lock<std::timed_mutex> turn(const std::string& identity, const Meter& meter) {
    std::unique_lock lock(mutex_);
    std::unique_lock turn(turns_[identity], std::defer_lock);
    lock.unlock();
    // The thread sanitizer follows only waits on the system clock.
    while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(50))) meter.poll();
    return turn;
  }

  /// Tables that nobody is using are charged to no meter, so they may keep only memory that is to spare.
  void trim(std::size_t spare) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(tables_, [&](const auto& entry) {
      if (entry.second.bytes.use_count() > 1) return false;
      if (entry.second.size > spare) return true;
      spare -= entry.second.size;
      return false;
    });
  }

 private:
  struct Table {
    Bytes bytes;
    std::size_t size;
  };

  std::mutex mutex_;
  std::map<std::string, Table> tables_;
  std::map<std::string, std::timed_mutex> turns_;
};

Shelf& shelf() {
  static Shelf tables;
  return tables;
}

Bytes load_or_build(const TableRecipe& recipe, Meter& meter, const CachedTable::Build& build) {
  const TableFile file(recipe);
  const char* const activity = meter.activity();
  meter.set_activity("loading tables");
  Bytes bytes = file.load(recipe.use, meter);
  if (!bytes) {
    meter.set_activity("building tables");
    bytes = allocate(recipe.bytes);
    build({reinterpret_cast<std::uint8_t*>(bytes.get()), recipe.bytes});
    meter.set_activity("saving tables");
    file.save({bytes.get(), recipe.bytes});
  }
  meter.set_activity(activity);
  return bytes;
}

}  // namespace

CachedTable::CachedTable(const TableRecipe& recipe, Meter& meter, const Build& build) {
  meter.charge(recipe.bytes);
  charge_ = {&meter, Refund{recipe.bytes}};
  const std::string identity = identity_of(recipe);
  const auto turn = shelf().turn(identity, meter);
  Bytes bytes = shelf().find(identity);
  shelf().trim(meter.free_bytes());
  if (!bytes) {
    bytes = load_or_build(recipe, meter, build);
    shelf().add(identity, bytes, recipe.bytes);
  }
  data_ = std::move(bytes);
}

bool CachedTable::is_ready(const TableRecipe& recipe) {
  return shelf().find(identity_of(recipe)) != nullptr || TableFile(recipe).exists();
}

}  // namespace ramify
