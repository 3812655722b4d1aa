#include "scale/cluster.hpp"

#include <algorithm>
#include <chrono>
#include <new>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <utility>

#include "scale/launch.hpp"
#include "support/errors.hpp"

namespace ramify::detail {
namespace {

/// Unwinds a rank to `together` because another has failed.
struct Alarmed {};

/// Unwinds every rank to `together` from a meeting that heard of a failure.
struct Adjourned {
  std::exception_ptr failure;
};

/// Marks an exception that repeats another rank's. That rank may yet add to its own, as the command line does.
struct Hearsay {};

template <class Error>
struct Repeated : Error, Hearsay {
  using Error::Error;
};

/// A rank's failure, as the others are told of it. The least is the one that they all report.
struct Failure {
  enum class Kind : std::uint8_t { input, machine, stop, none };

  bool hearsay = true;
  Kind kind = Kind::none;
  Limit limit = Limit::memory;
  std::string message;

  bool operator<(const Failure& other) const { return std::tie(hearsay, kind) < std::tie(other.hearsay, other.kind); }

  static Failure of(const std::exception_ptr& exception) {
    if (!exception) return {};
    try {
      std::rethrow_exception(exception);
    } catch (const Stopped& stopped) {
      return {false, Kind::stop, stopped.limit(), {}};
    } catch (const std::bad_alloc&) {
      return {false, Kind::stop, Limit::memory, {}};
    } catch (const std::exception& error) {
      const bool input = is<std::invalid_argument>(error) || is<std::overflow_error>(error) || is<FalseProgress>(error);
      return {is<Hearsay>(error), input ? Kind::input : Kind::machine, {}, error.what()};
    } catch (...) {
      return {false, Kind::machine, {}, "an exception of unknown type"};
    }
  }

  template <class Type>
  static bool is(const std::exception& error) {
    return dynamic_cast<const Type*>(&error) != nullptr;
  }

  std::exception_ptr repeat(std::size_t rank) const {
    if (kind == Kind::stop) return std::make_exception_ptr(Stopped(limit));
    std::string text = message;
    text.insert(std::min(text.find('\n'), text.size()), " (on rank " + std::to_string(rank) + ')');
    if (kind == Kind::input) return std::make_exception_ptr(Repeated<InputError>(text));
    return std::make_exception_ptr(Repeated<MachineError>(text));
  }
};

/// Waits without holding a core: ranks may outnumber them, and one may wait for hours.
class Waiter {
 public:
  void wait(bool worked) {
    idle_ = worked ? 0 : idle_ + 1;
    if (idle_ > 100) std::this_thread::sleep_for(std::chrono::microseconds(idle_ < 10'000 ? 20 : 2000));
  }

 private:
  std::uint64_t idle_ = 0;
};

}  // namespace

Cluster& Cluster::world() {
  static Cluster cluster;
  return cluster;
}

Cluster::Cluster() : network_(open_network()) {
  if (!network_) return;
  place_ = network_->place();
  held_.resize(Network::message_words);
}

void Cluster::together(const std::function<void()>& work) {
  if (!network_) {
    work();
    return;
  }
  // This meeting belongs to the caller's `together`, if it has one, which some rank may have failed in.
  attend(Occasion::opening, {}, nullptr);
  try {
    try {
      work();
      attend(Occasion::closing, {}, nullptr);
    } catch (const Adjourned&) {
      throw;
    } catch (const Alarmed&) {
      attend(Occasion::failing, {}, nullptr);
    } catch (...) {
      raise_alarm();
      attend(Occasion::failing, {}, std::current_exception());
    }
  } catch (const Adjourned& adjourned) {
    std::rethrow_exception(adjourned.failure);
  }
}

std::vector<Words> Cluster::meet(const Words& note) {
  return network_ ? attend(Occasion::working, note, nullptr) : std::vector<Words>{note};
}

void Cluster::require_same(std::string_view text, const std::string& complaint) {
  const Words own = Packer().text(text).packed();
  for (const Words& note : meet(own)) {
    if (note != own) throw InputError(complaint);
  }
}

void Cluster::post(unsigned to, std::span<const Word> message, Inbox& inbox) {
  Waiter waiter;
  for (bool sent = false; !sent;) {
    {
      const std::scoped_lock lock(mutex_);
      sent = network_->try_send(to, message);
      if (sent) sent_bytes_ += message.size_bytes();
    }
    waiter.wait(receive(inbox));
  }
}

void Cluster::settle(Inbox& inbox) {
  for (Waiter waiter; !try_settle();) waiter.wait(receive(inbox));
  receive(inbox);  // The last message may be held.
}

void Cluster::poll() {
  if (!network_) return;
  const std::scoped_lock lock(mutex_);
  if (!held_length_) held_length_ = network_->try_receive(held_);
  if (held_length_ == 0 || alarmed_) throw Alarmed{};
}

/// Whether there was a message. An empty one is an alarm.
bool Cluster::receive(Inbox& inbox) {
  for (bool any = false;; any = true) {
    std::unique_lock lock(mutex_);
    if (held_length_) inbox.room.swap(held_);
    const auto length = held_length_ ? std::exchange(held_length_, std::nullopt) : network_->try_receive(inbox.room);
    alarmed_ = alarmed_ || length == 0;
    if (alarmed_) throw Alarmed{};
    lock.unlock();
    if (!length) return any;
    inbox.deliver({inbox.room.data(), *length});
  }
}

bool Cluster::try_settle() {
  const std::scoped_lock lock(mutex_);
  settling_ = true;
  return network_->try_settle();
}

/// On the way to a meeting, a message can only be one that a failure has made useless.
bool Cluster::discard() {
  held_length_.reset();
  return network_->try_receive(held_).has_value();
}

void Cluster::raise_alarm() {
  if (settling_) return;  // It may send no more, and the others are on their way to the meeting.
  for (unsigned to = 0; to < size(); ++to) {
    for (Waiter waiter; to != rank() && !network_->try_send(to, {});) waiter.wait(discard());
  }
}

std::vector<Words> Cluster::attend(Occasion occasion, const Words& note, const std::exception_ptr& failure) {
  for (Waiter waiter; !try_settle();) waiter.wait(discard());
  settling_ = false;
  alarmed_ = false;
  const Failure own = Failure::of(failure);
  Packer out;
  out.number(occasion).number(own.hearsay).number(own.kind).number(own.limit).text(own.message).words(note);

  std::vector<Words> notes;
  std::vector<Failure> failures;
  bool in_step = true;
  for (const Words& words : network_->gather(out.packed())) {
    Unpacker in(words);
    in_step = in.number<Occasion>() == occasion && in_step;
    failures.push_back({in.number<bool>(), in.number<Failure::Kind>(), in.number<Limit>(), in.text()});
    notes.push_back(in.words());
  }
  const auto least = static_cast<std::size_t>(std::ranges::min_element(failures, std::less()) - failures.begin());
  if (failures[least].kind != Failure::Kind::none) {
    throw Adjourned{least == rank() ? failure : failures[least].repeat(least)};
  }
  if (!in_step) throw Adjourned{std::make_exception_ptr(InputError("the ranks were not all given the same work"))};
  return notes;
}

}  // namespace ramify::detail
