// Takes each record to the rank that its position's hash names, in bounded batches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <ramify/model/parallel.hpp>
#include <ramify/puzzle/sweep_parts.hpp>
#include <ramify/store/buffer.hpp>
#include <utility>
#include <vector>

#include "scale/cluster.hpp"
#include "scale/order.hpp"

namespace ramify::detail {

/// No thread is set aside for the network: each receives whatever has come whenever it sends.
class Router {
 public:
  /// The outboxes take at most one such part of the memory budget.
  static constexpr std::size_t budget_parts = 32;

  /// `deliver` gets the records that this rank owns.
  Router(Cluster& cluster, Meter& meter, const Layout& layout, LayerStore::Visit deliver)
      : cluster_(cluster), meter_(meter), layout_(layout), deliver_(std::move(deliver)), posts_(meter.threads()) {
    const std::size_t words = meter.budget().memory / budget_parts / sizeof(Word) / meter.threads() / cluster.size();
    batch_ = std::max<std::size_t>(1, std::min(words, Network::message_words) / layout.words);
    if (cluster.size() > 1 && layout.words > Network::message_words) {
      throw InputError("a position is too large to be sent between ranks");
    }
  }

  void send(unsigned thread, const Word* records, std::size_t count) {
    if (cluster_.size() == 1) {
      deliver_(thread, records, count);
      return;
    }
    with_order(layout_, [&](auto order) {
      cluster_.size() == 2 ? halve(thread, records, count, order) : scatter(thread, records, count, order);
    });
  }

  /// Returns when all that any rank has sent is delivered.
  void settle() {
    if (cluster_.size() == 1) return;
    for (unsigned thread = 0; thread < posts_.size(); ++thread) {
      for (unsigned to = 0; posts_[thread] && to < cluster_.size(); ++to) flush(thread, to);
    }
    // A rank that is done early must still keep up with all the threads that send to it.
    parallel_for(meter_.threads(), meter_.threads(), 1,
                 [this](unsigned thread, std::size_t, std::size_t) { cluster_.settle(post_of(thread).inbox); });
    cluster_.meet();
  }

 private:
  /// One thread's batches, coming and going.
  struct alignas(64) Post {
    Post(Router& router, unsigned thread)
        : outboxes(router.meter_, router.cluster_.size() * router.batch_ * router.layout_.words),
          counts(router.cluster_.size()),
          inbox{Words(Network::message_words), [&router, thread](std::span<const Word> records) {
                  router.deliver_(thread, records.data(), records.size() / router.layout_.words);
                }} {}

    Buffer<Word> outboxes;
    std::vector<unsigned> counts;
    Cluster::Inbox inbox;
  };

  Post& post_of(unsigned thread) {
    if (!posts_[thread]) posts_[thread] = std::make_unique<Post>(*this, thread);
    return *posts_[thread];
  }

  void scatter(unsigned thread, const Word* records, std::size_t count, auto order) {
    Post& post = post_of(thread);
    const std::size_t batch = batch_;
    const std::size_t ranks = cluster_.size();
    Word* const outboxes = post.outboxes.data();
    unsigned* const counts = post.counts.data();
    const Word* const end = records + (count * order.words);
    for (const Word* record = records; record != end; record += order.words) {
      const std::size_t to = order.owner(record, ranks);
      const unsigned filled = counts[to]++;
      copy_key(record, outboxes + (((to * batch) + filled) * order.words), order.words);
      if (filled + 1 == batch) flush(thread, static_cast<unsigned>(to));
    }
  }

  /// Writes each record to both outboxes and keeps it in one. With the counts in registers, that is twice as quick.
  void halve(unsigned thread, const Word* records, std::size_t count, auto order) {
    Post& post = post_of(thread);
    Word* const first = post.outboxes.data();
    Word* const second = first + (batch_ * order.words);
    while (count > 0) {
      std::size_t in_first = post.counts[0];
      std::size_t in_second = post.counts[1];
      const std::size_t taken = std::min(count, batch_ - std::max(in_first, in_second));
#pragma GCC unroll 4
      for (std::size_t left = taken; left > 0; --left, records += order.words) {
        const std::size_t to = order.owner(records, 2);
        for (std::size_t i = 0; i < order.words; ++i) {
          first[(in_first * order.words) + i] = second[(in_second * order.words) + i] = records[i];
        }
        in_first += 1 - to;
        in_second += to;
      }
      count -= taken;
      post.counts[0] = static_cast<unsigned>(in_first);
      post.counts[1] = static_cast<unsigned>(in_second);
      for (const unsigned to : {0U, 1U}) {
        if (post.counts[to] == batch_) flush(thread, to);
      }
    }
  }

  void flush(unsigned thread, unsigned to) {
    Post& post = *posts_[thread];
    const std::span<const Word> batch(&post.outboxes[to * batch_ * layout_.words],
                                      std::exchange(post.counts[to], 0) * layout_.words);
    if (batch.empty()) return;
    if (to == cluster_.rank()) {
      post.inbox.deliver(batch);
    } else {
      cluster_.post(to, batch, post.inbox);
    }
  }

  Cluster& cluster_;
  Meter& meter_;
  Layout layout_;
  LayerStore::Visit deliver_;
  std::size_t batch_;  ///< Records in a full outbox.
  std::vector<std::unique_ptr<Post>> posts_;
};

/// A sweep's exchange across a cluster.
class ClusterExchange final : public Exchange {
 public:
  ClusterExchange(LayerStore& store, Cluster& cluster, Meter& meter, const Layout& layout)
      : Exchange(store),
        cluster_(cluster),
        router_(cluster, meter, layout,
                [&store](unsigned thread, const Word* keys, std::size_t count) { store.add(thread, keys, count); }) {}

  void send(unsigned thread, const Word* keys, std::size_t count) override { router_.send(thread, keys, count); }
  void settle() override { router_.settle(); }

  void combine(Findings& findings) override {
    const Words own = Packer().findings(std::exchange(findings, {})).packed();
    for (const Words& note : cluster_.meet(own)) findings.add(Unpacker(note).findings());
  }

 private:
  Cluster& cluster_;
  Router router_;
};

}  // namespace ramify::detail
