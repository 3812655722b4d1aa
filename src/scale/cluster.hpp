// The ranks of a run, and how they keep in step and fail as one. A process that is alone is a cluster of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scale/network.hpp"
#include "scale/words.hpp"

namespace ramify::detail {

/// The one way in which ranks wait for each other is a meeting. A rank that fails raises an alarm and brings its
/// failure to whichever meeting the others come to next, so none is ever left waiting.
class Cluster {
 public:
  /// Where a thread receives messages, and what it does with them.
  struct Inbox {
    Words room;  ///< Of `Network::message_words`.
    std::function<void(std::span<const Word>)> deliver;
  };

  static Cluster& world();

  const Place& place() const { return place_; }
  unsigned rank() const { return place_.rank; }
  unsigned size() const { return place_.ranks; }
  /// By this process, in all its work so far.
  std::uint64_t sent_bytes() const { return sent_bytes_; }

  /// Every rank runs `work`. If it throws on any, it ends on all, and all throw: one rank its own exception, and the
  /// rest a `Stopped`, `InputError` or `MachineError` that repeats it. The members below are for use inside it.
  void together(const std::function<void()>& work);

  /// Waits for all ranks, and returns their notes.
  std::vector<Words> meet(const Words& note = {});
  /// A meeting that throws `InputError(complaint)` unless all ranks bring the same text.
  void require_same(std::string_view text, const std::string& complaint);

  // Any thread may call these.

  /// Sends a message that is not empty, and receives those that have come.
  void post(unsigned to, std::span<const Word> message, Inbox& inbox);
  /// Receives until no rank has more to send. A meeting must follow.
  void settle(Inbox& inbox);
  /// Leaves the work if another rank has failed. For long stretches in which nothing is posted.
  void poll();

 private:
  enum class Occasion : std::uint8_t { opening, working, closing, failing };

  Cluster();

  bool receive(Inbox& inbox);
  bool try_settle();
  bool discard();
  void raise_alarm();
  std::vector<Words> attend(Occasion occasion, const Words& note, const std::exception_ptr& failure);

  std::unique_ptr<Network> network_;
  Place place_;
  std::mutex mutex_;  ///< Guards the network and the members below.
  Words held_;        ///< A message that `poll` came upon, and that waits for an inbox.
  std::optional<std::size_t> held_length_;
  std::uint64_t sent_bytes_ = 0;
  bool settling_ = false;
  bool alarmed_ = false;
};

}  // namespace ramify::detail
