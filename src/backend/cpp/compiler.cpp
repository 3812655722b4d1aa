#include "backend/cpp/compiler.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>
#include <thread>
#include <vector>

#include "backend/trap.hpp"
#include "support/atomic_file.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/notes.hpp"
#include "support/platform.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace ramify::backend {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_library = std::size_t{1} << 30;
constexpr std::size_t digest_length = 32;

constexpr std::string_view flags = "-std=c++20 -O2 -fno-rtti -fvisibility=hidden -w -pipe";

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

/// The compiler's path, then any more words of `CXX`. Empty if there is none.
std::vector<std::string> compiler_command() {
  const auto chosen = environment("CXX");
  for (const std::string& name : chosen ? std::vector{*chosen} : std::vector<std::string>{"g++", "c++", "clang++"}) {
    if (const auto whole = find_program(name)) return {*whole};
    const std::vector<std::string_view> words = split(name);
    if (const auto path = words.size() > 1 ? find_program(std::string(words[0])) : std::nullopt) {
      std::vector<std::string> command(words.begin(), words.end());
      command[0] = *path;
      return command;
    }
  }
  return {};
}

/// Everything but the source that the compiled code depends on.
std::string circumstances(const std::vector<std::string>& command) {
  struct stat status{};
  stat(command[0].c_str(), &status);
  return fmt::format("{} {} {} {} {}\n{}", RAMIFY_VERSION, join(command, " "), status.st_size, status.st_mtime, flags,
                     describe_cpu());
}

/// Pastes in the embedded headers, each once, so that the source stands alone and its digest covers them.
void flatten(std::string_view source, std::set<std::string>& included, std::string& out) {
  for (const std::string_view line : split_lines(source)) {
    const bool public_header = line.starts_with("#include <ramify/");
    if (public_header || line.starts_with("#include \"")) {
      const std::string_view name = line.substr(10, line.find_first_of(">\"", 10) - 10);
      const std::string path = (public_header ? "include/" : "src/") + std::string(name);
      if (included.insert(path).second) flatten(embedded(path), included, out);
    } else if (line != "#pragma once") {
      out.append(line).push_back('\n');
    }
  }
}

void warn_once(const std::string& cause) {
  static std::atomic<bool> warned = false;
  if (warned.exchange(true)) return;
  note(cause + ". The rules run on the virtual machine, which is several times slower.");
}

std::string standalone(std::string_view source) {
  std::string whole = "#define RAMIFY_EXPORT extern \"C\" [[gnu::visibility(\"default\")]]\n";
  std::set<std::string> included;
  flatten(source, included, whole);
  return whole;
}

[[noreturn]] void throw_trap() { throw Trap(); }

void* open_library(const fs::path& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* hook = library != nullptr ? dlsym(library, "ramify_trap") : nullptr;
  if (hook != nullptr) *static_cast<decltype(&throw_trap)*>(hook) = throw_trap;
  return library;
}

/// An entry is the library followed by its digest and its own name, which the loader ignores.
void* open_cached(const fs::path& path) {
  try {
    const std::string bytes = read_bytes(path, largest_library);
    const std::string_view library =
        std::string_view(bytes).substr(0, bytes.size() - std::min(bytes.size(), 2 * digest_length));
    return bytes.ends_with(digest(library) + path.stem().string()) ? open_library(path) : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

void store(const fs::path& library, const fs::path& entry) {
  try {
    const std::string bytes = read_bytes(library, largest_library);
    write_atomically(entry, bytes + digest(bytes) + entry.stem().string());
  } catch (const std::exception&) {
    return;  // A cache that cannot be written costs only time.
  }
}

std::string first_error(const std::string& output) {
  const std::vector<std::string_view> lines = split(output, "\n");
  for (const std::string_view line : lines) {
    if (line.find("error") != std::string_view::npos) return std::string(line.substr(0, 300));
  }
  return lines.empty() ? "it gave no reason" : std::string(lines[0].substr(0, 300));
}

void* compile(std::vector<std::string> command, const std::string& source, const std::optional<fs::path>& entry,
              const std::stop_token& stop) {
  const ScratchFolder folder;
  const fs::path library = folder.path() / "kernel.so";
  write_atomically(folder.path() / "kernel.cpp", source);
  for (const std::string_view flag : split(flags)) command.emplace_back(flag);
  command.insert(command.end(), {folder.path() / "kernel.cpp", "-o", library});
  for (std::string& flag : native_library_flags()) command.push_back(std::move(flag));
  const Finished finished = run_program(command, [&] {
    if (stop.stop_requested()) throw detail::Stopped(detail::Limit::request);
  });
  if (!finished.ok) throw MachineError(fmt::format("{} failed: {}", command[0], first_error(finished.output)));
  if (entry) store(library, *entry);
  // The temporary folder may forbid running code where the cache allows it, or the other way round.
  void* loaded = entry ? open_cached(*entry) : nullptr;
  if (loaded == nullptr) loaded = open_library(library);
  if (loaded == nullptr) throw MachineError(fmt::format("what {} made cannot be loaded: {}", command[0], dlerror()));
  return loaded;
}

}  // namespace

/// A library that is loaded, or on its way.
class Build {
 public:
  explicit Build(void* cached) { made_.set_value(cached); }

  Build(const std::function<void*(const std::stop_token&)>& make, std::chrono::duration<double> grace)
      : grace_ends_(Compiled::Clock::now() + std::chrono::duration_cast<Compiled::Clock::duration>(grace)) {
    const auto run = [this, make](const std::stop_token& stop) {
      void* library = nullptr;
      try {
        library = make(stop);
      } catch (const std::exception& error) {
        if (!stop.stop_requested()) warn_once(error.what());
      }
      made_.set_value(library);
    };
    try {
      thread_ = std::jthread(run);
    } catch (const std::system_error&) {
      run({});
    }
  }

  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;
  ~Build() { library_.wait_until(grace_ends_); }

  bool is_done(std::chrono::milliseconds wait = {}) const {
    return library_.wait_for(wait) == std::future_status::ready;
  }
  bool is_overdue() const { return !is_done() && Compiled::Clock::now() > grace_ends_; }
  void* library() const { return library_.get(); }
  void finish() const {
    if (thread_.joinable()) thread_.join();
  }

 private:
  std::promise<void*> made_;
  std::shared_future<void*> library_ = made_.get_future();
  Compiled::Clock::time_point grace_ends_;
  mutable std::jthread thread_;
};

namespace {

struct Builds {
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<const Build>> by_key;
};

Builds& all_builds() {
  static Builds builds;
  return builds;
}

}  // namespace

void finish_compiles() {
  const std::scoped_lock lock(all_builds().mutex);
  for (const auto& [key, build] : all_builds().by_key) build->finish();
}

bool Compiled::is_done() const { return build_->is_done(); }

void Compiled::wait(detail::Meter& meter) const {
  const char* activity = meter.activity();
  meter.set_activity("compiling");
  while (!build_->is_done(std::chrono::milliseconds(20))) meter.poll();
  meter.set_activity(activity);
}

void* Compiled::symbol(const char* name) const {
  return build_->library() != nullptr ? dlsym(build_->library(), name) : nullptr;
}

Compiled load_native(const Recipe& recipe, Effort effort, std::chrono::duration<double> grace) {
  static const std::vector<std::string> command = compiler_command();
  if (command.empty()) {
    const auto chosen = environment("CXX");
    if (effort == Effort::compile)
      warn_once(chosen ? "CXX names no program: " + quote(*chosen) : "no C++ compiler was found");
    return {};
  }
  static const std::string setting = circumstances(command);
  auto& builds = all_builds().by_key;
  const std::string key = digest(recipe.source) + digest(recipe.more);
  const std::scoped_lock lock(all_builds().mutex);
  if (const auto found = builds.find(key); found != builds.end()) return Compiled(found->second);

  std::string whole = standalone(recipe.source);
  std::optional<fs::path> entry = cache_folder("kernels");
  if (entry) *entry /= digest(setting + whole + key) + ".so";
  if (void* const cached = entry ? open_cached(*entry) : nullptr)
    return Compiled(builds[key] = std::make_shared<const Build>(cached));
  if (effort == Effort::cached_only) return {};
  std::erase_if(builds, [](const auto& build) { return build.second.use_count() == 1 && build.second->is_overdue(); });
  if (const auto better = recipe.improve ? recipe.improve() : std::nullopt) whole = standalone(*better);
  const auto make = [whole, entry](const std::stop_token& stop) { return compile(command, whole, entry, stop); };
  return Compiled(builds[key] = std::make_shared<const Build>(make, grace));
}

}  // namespace ramify::backend
