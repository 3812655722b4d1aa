#include "backend/cpp/compiler.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>
#include <thread>
#include <vector>

#include "backend/cpp/native.hpp"
#include "support/atomic_file.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/notes.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_library = std::size_t{1} << 30;
constexpr std::size_t digest_length = 32;

#ifdef __x86_64__
constexpr std::string_view this_cpu = "-march=native";
#else
constexpr std::string_view this_cpu = "-mcpu=native";
#endif
// Scratch memory holds lists of any type, hence no strict aliasing. The program supplies the C library.
constexpr std::string_view flags =
    "-std=c++20 -O2 -fno-strict-aliasing -fno-rtti -fPIC -fvisibility=hidden -shared -nostdlib -w -pipe";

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
  std::string text =
      fmt::format("{} {} {} {} {}\n", RAMIFY_VERSION, join(command, " "), status.st_size, status.st_mtime, flags);
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line) && !line.empty();) {
    for (const std::string_view field : {"vendor_id", "cpu family", "model", "flags", "Features", "CPU "}) {
      if (line.starts_with(field)) text += line;
    }
  }
  return text;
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
  note(cause + ". The rules can only be interpreted, which is much slower.");
}

[[noreturn]] void report_fault(const detail::Word* key, std::size_t words) { throw NativeFault({key, key + words}); }

void* open_library(const fs::path& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* hook = library != nullptr ? dlsym(library, "ramify_fault") : nullptr;
  if (hook != nullptr) *static_cast<decltype(&report_fault)*>(hook) = report_fault;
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
  command.insert(command.end(), {std::string(this_cpu), folder.path() / "kernel.cpp", "-o", library, "-lgcc"});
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

  explicit Build(const std::function<void*(const std::stop_token&)>& make) {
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

  bool is_done(std::chrono::milliseconds wait = {}) const {
    return library_.wait_for(wait) == std::future_status::ready;
  }
  Compiled::Clock::duration age() const { return Compiled::Clock::now() - started_; }
  void* library() const { return library_.get(); }

 private:
  std::promise<void*> made_;
  std::shared_future<void*> library_ = made_.get_future();
  Compiled::Clock::time_point started_ = Compiled::Clock::now();
  std::jthread thread_;
};

bool Compiled::is_done_within(Clock::duration patience, detail::Meter& meter) const {
  if (!build_) return true;
  if (build_->is_done() || build_->age() >= patience) return build_->is_done();
  const char* activity = meter.activity();
  meter.set_activity("compiling");
  while (!build_->is_done(std::chrono::milliseconds(20)) && build_->age() < patience) meter.poll();
  meter.set_activity(activity);
  return build_->is_done();
}

void* Compiled::wait(detail::Meter& meter) const {
  is_done_within(Clock::duration::max(), meter);
  return build_ && build_->library() != nullptr ? dlsym(build_->library(), symbol_) : nullptr;
}

bool has_compiler() {
  static const bool found = !compiler_command().empty();
  return found;
}

Compiled load_native(const std::string& source, const char* symbol, Effort effort) {
  if (!has_compiler()) {
    const auto chosen = environment("CXX");
    if (effort == Effort::compile)
      warn_once(chosen ? "CXX names no program: " + quote(*chosen) : "no C++ compiler was found");
    return {};
  }
  static const std::vector<std::string> command = compiler_command();
  static const std::string setting = circumstances(command);
  std::string whole = "#define RAMIFY_EXPORT extern \"C\" [[gnu::visibility(\"default\")]]\n";
  std::set<std::string> included;
  flatten(source, included, whole);
  const std::string name = digest(setting + whole);

  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const Build>> builds;
  const std::scoped_lock lock(mutex);
  if (!builds.contains(name)) {
    std::optional<fs::path> entry = cache_folder("kernels");
    if (entry) *entry /= name + ".so";
    if (void* const cached = entry ? open_cached(*entry) : nullptr) {
      builds[name] = std::make_shared<const Build>(cached);
    } else if (effort == Effort::compile) {
      std::erase_if(builds,
                    [](const auto& build) { return build.second.use_count() == 1 && !build.second->is_done(); });
      builds[name] = std::make_shared<const Build>(
          [whole, entry](const std::stop_token& stop) { return compile(command, whole, entry, stop); });
    } else {
      return {};
    }
  }
  return {builds.at(name), symbol};
}

}  // namespace ramify::rules
