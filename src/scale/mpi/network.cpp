// The only file that uses MPI. A failure of MPI itself ends the whole job, which is its default.
#include "scale/network.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <numeric>
#include <stdexcept>

namespace ramify::detail {
namespace {

constexpr int slot_count = 24;

/// A fixed number of message buffers, which bounds what is in flight.
struct Slots {
  Slots() {
    requests.fill(MPI_REQUEST_NULL);
    rooms.fill(std::vector<Word>(Network::message_words));
  }
  std::vector<Word>& room(int slot) { return rooms.at(static_cast<std::size_t>(slot)); }
  MPI_Request* request(int slot) { return requests.data() + slot; }

  std::array<MPI_Request, slot_count> requests{};
  std::array<std::vector<Word>, slot_count> rooms;
};

bool is_done(MPI_Request* request) {
  int done = 0;
  MPI_Test(request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

class MpiNetwork final : public Network {
 public:
  MpiNetwork() {
    start();
    MPI_Comm_dup(MPI_COMM_WORLD, &world_);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(world_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    place_ = {ask(MPI_Comm_rank, world_), ask(MPI_Comm_size, world_), ask(MPI_Comm_size, node)};
    MPI_Comm_free(&node);
    sent_.resize(place_.ranks);
    for (int slot = 0; slot < slot_count; ++slot) await_message(slot);
  }

  ~MpiNetwork() override {
    int ended = 0;
    MPI_Finalized(&ended);
    if (ended != 0) return;
    for (MPI_Request& request : in_.requests) MPI_Cancel(&request);
    MPI_Waitall(slot_count, in_.requests.data(), MPI_STATUSES_IGNORE);
    MPI_Comm_free(&world_);
    if (started_here_) MPI_Finalize();
  }

  Place place() const override { return place_; }

  bool try_send(unsigned to, std::span<const Word> message) override {
    for (int slot = 0; slot < slot_count; ++slot) {
      if (!is_done(out_.request(slot))) continue;
      Word* const room = out_.room(slot).data();
      std::copy_n(message.data(), message.size(), room);  // GCC 12's ranges::copy would go word by word.
      // A synchronous send holds its slot until it is matched, so a slow rank is never flooded.
      MPI_Issend(room, static_cast<int>(message.size()), MPI_UINT64_T, static_cast<int>(to), 0, world_,
                 out_.request(slot));
      ++sent_[to];
      return true;
    }
    return false;
  }

  std::optional<std::size_t> try_receive(std::vector<Word>& room) override {
    int slot = 0;
    int arrived = 0;
    MPI_Status status;
    MPI_Testany(slot_count, in_.requests.data(), &slot, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int length = 0;
    MPI_Get_count(&status, MPI_UINT64_T, &length);
    room.swap(in_.room(slot));
    await_message(slot);
    ++received_;
    return length;
  }

  bool try_settle() override {
    if (!settling_) MPI_Ireduce_scatter_block(sent_.data(), &expected_, 1, MPI_UINT64_T, MPI_SUM, world_, &tally_);
    settling_ = true;
    int all_sent = 0;
    MPI_Testall(slot_count, out_.requests.data(), &all_sent, MPI_STATUSES_IGNORE);
    return is_done(&tally_) && received_ == expected_ && all_sent != 0;
  }

  std::vector<std::vector<Word>> gather(std::span<const Word> note) override {
    settling_ = false;
    const std::uint64_t length = note.size();
    std::vector<std::uint64_t> lengths(place_.ranks);
    MPI_Allgather(&length, 1, MPI_UINT64_T, lengths.data(), 1, MPI_UINT64_T, world_);
    const std::uint64_t total = std::reduce(lengths.begin(), lengths.end());
    if (total > INT_MAX) throw std::length_error("the ranks' lists of files pass MPI's limit on a message");
    const std::vector<int> counts(lengths.begin(), lengths.end());
    std::vector<int> starts(place_.ranks);
    std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
    std::vector<Word> all(total);
    MPI_Allgatherv(note.data(), static_cast<int>(length), MPI_UINT64_T, all.data(), counts.data(), starts.data(),
                   MPI_UINT64_T, world_);
    std::vector<std::vector<Word>> notes(place_.ranks);
    for (unsigned rank = 0; rank < place_.ranks; ++rank) {
      notes[rank].assign(all.begin() + starts[rank], all.begin() + starts[rank] + counts[rank]);
    }
    return notes;
  }

 private:
  static unsigned ask(int (*question)(MPI_Comm, int*), MPI_Comm group) {
    int answer = 0;
    question(group, &answer);
    return static_cast<unsigned>(answer);
  }

  void start() {
    int running = 0;
    int threading = 0;
    MPI_Initialized(&running);
    started_here_ = running == 0;
    if (started_here_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    MPI_Query_thread(&threading);
    if (threading < MPI_THREAD_SERIALIZED) throw std::runtime_error("Ramify needs MPI with MPI_THREAD_SERIALIZED");
  }

  void await_message(int slot) {
    MPI_Irecv(in_.room(slot).data(), message_words, MPI_UINT64_T, MPI_ANY_SOURCE, 0, world_, in_.request(slot));
  }

  bool started_here_ = false;
  MPI_Comm world_ = MPI_COMM_NULL;
  Place place_;
  Slots out_;
  Slots in_;
  std::vector<std::uint64_t> sent_;  ///< Messages to each rank, in all rounds.
  std::uint64_t received_ = 0;
  std::uint64_t expected_ = 0;
  bool settling_ = false;
  MPI_Request tally_ = MPI_REQUEST_NULL;
};

}  // namespace

Network* ramify_open_network_2() { return new MpiNetwork; }

}  // namespace ramify::detail
