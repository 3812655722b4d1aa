// The little that a cluster needs of MPI. It is implemented in a module that only a run under mpirun loads.
#pragma once

#include <cstddef>
#include <optional>
#include <ramify/kernel/batch.hpp>
#include <span>
#include <vector>

namespace ramify::detail {

struct Place {
  unsigned rank = 0;
  unsigned ranks = 1;
  unsigned ranks_on_node = 1;
};

/// For one thread at a time. Ranks work in rounds: any number of messages, then `try_settle`, then `gather`.
class Network {
 public:
  static constexpr std::size_t message_words = 8192;

  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  virtual ~Network() = default;

  virtual Place place() const = 0;
  /// False while too many earlier messages are waiting to be received.
  virtual bool try_send(unsigned to, std::span<const Word> message) = 0;
  /// Swaps `room`, of `message_words`, for one that holds a message that has arrived, and returns its length.
  virtual std::optional<std::size_t> try_receive(std::vector<Word>& room) = 0;
  /// Ends this rank's sending. True once every rank has ended its own, and this one has received everything.
  virtual bool try_settle() = 0;
  /// Every rank's note, by rank. It ends the round.
  virtual std::vector<std::vector<Word>> gather(std::span<const Word> note) = 0;
};

/// The module's one export. It starts MPI unless the program has.
extern "C" Network* ramify_open_network_2();

}  // namespace ramify::detail
