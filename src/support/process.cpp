#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include "support/files.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

/// The process groups of the running programs, or 0. A signal handler can take no lock.
std::array<std::atomic<pid_t>, 256> running_groups;

void replace_running(pid_t old, pid_t fresh) {
  for (std::atomic<pid_t>& group : running_groups) {
    if (pid_t expected = old; group.compare_exchange_strong(expected, fresh)) return;
  }
}

/// A program in a process group of its own, so that ending it ends what it started.
class Child {
 public:
  explicit Child(std::vector<std::string> command) {
    const std::array<int, 2> ends = open_pipe();
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t defaults;  // Ignored signals would be inherited, and a compiler must wait for its own children.
    sigemptyset(&defaults);
    for (const int number : {SIGCHLD, SIGTERM}) sigaddset(&defaults, number);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawn(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    output_ = ends[0];
    if (error != 0) {
      close(output_);
      throw std::system_error(error, std::generic_category());
    }
    replace_running(0, id_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    close(output_);
    if (id_ == 0) return;
    kill(-id_, SIGTERM);
    await_status();
  }

  /// Waits briefly for output. False once there will be no more.
  bool read_into(std::string& text) const {
    pollfd waiting{output_, POLLIN, 0};
    if (poll(&waiting, 1, 20) <= 0) return true;
    std::array<char, 4096> piece{};
    const ssize_t count = read(output_, piece.data(), piece.size());
    if (count > 0) text.append(piece.data(), static_cast<std::size_t>(count));
    return count > 0 || (count < 0 && errno == EINTR);
  }

  /// None if this process ignores SIGCHLD, for the system then drops it.
  std::optional<int> await_status() {
    int status = 0;
    pid_t ended = 0;
    while (ended = waitpid(id_, &status, 0), ended < 0 && errno == EINTR) {
    }
    replace_running(std::exchange(id_, 0), 0);
    return ended < 0 ? std::nullopt : std::optional(status);
  }

 private:
  pid_t id_ = 0;
  int output_ = -1;
};

bool is_program(const std::string& path) {
  std::error_code ignored;
  return access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

std::optional<std::string> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return is_program(name) ? std::optional(name) : std::nullopt;
  const std::string folders = environment("PATH").value_or("");
  for (const std::string_view folder : split(folders, ":")) {
    if (std::string path = std::string(folder) + '/' + name; is_program(path)) return path;
  }
  return std::nullopt;
}

Finished run_program(const std::vector<std::string>& command, const std::function<void()>& poll) {
  try {
    Child child(command);
    std::string output;
    while (child.read_into(output)) {
      if (poll) poll();
    }
    const std::optional<int> status = child.await_status();
    const bool ok = status ? *status == 0 : output.empty();  // A program that fails says why.
    return {ok, std::move(output)};
  } catch (const std::system_error& error) {
    return {false, error.what()};
  }
}

void end_programs() {
  for (const std::atomic<pid_t>& group : running_groups) {
    if (const pid_t id = group; id != 0) kill(-id, SIGTERM);
  }
}

}  // namespace ramify
