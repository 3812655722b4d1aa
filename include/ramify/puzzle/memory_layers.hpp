// A sweep's store in memory: the layers are arrays, and the positions seen are a hashed set.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/parallel.hpp>
#include <ramify/puzzle/sweep_parts.hpp>
#include <ramify/store/buffer.hpp>
#include <ramify/store/shared_set.hpp>
#include <utility>
#include <vector>

namespace ramify::detail {

class MemoryLayers final : public LayerStore {
 public:
  MemoryLayers(Meter& meter, std::size_t words, Keep keep, std::size_t key_bits = SIZE_MAX)
      : meter_(meter),
        words_(words),
        keep_(keep),
        seen_(meter, words, key_bits),
        layer_(meter),
        next_(meter),
        kept_(meter),
        kept_ends_(meter),
        inlets_(meter.threads()) {}

  const Word* keys() const { return layer_.data(); }
  std::size_t size() const { return layer_.size() / words_; }

  std::optional<SweepState> open(Admit admit) override {
    admit_ = std::move(admit);
    return std::nullopt;
  }

  void scan(const Visit& visit) override {
    parallel_for(meter_.threads(), size(), 2048, [this, &visit](unsigned thread, std::size_t begin, std::size_t end) {
      visit(thread, keys() + (begin * words_), end - begin);
    });
  }

  void add(unsigned thread, const Word* keys, std::size_t count) override {
    if (!inlets_[thread]) inlets_[thread] = std::make_unique<Inlet>(*this, thread);
    inlets_[thread]->writer.add(keys, count);
  }

  void close_next() override {
    for (const auto& inlet : inlets_) {
      if (!inlet) continue;
      inlet->writer.flush();
      hand_in(*inlet);
    }
  }

  void step_forward() override {
    if (keep_ == Keep::all_layers) {
      kept_.append(layer_.data(), layer_.size());
      kept_ends_.push_back(kept_.size());
    }
    previous_size_ = std::max<std::size_t>(1, size());
    std::swap(layer_, next_);
    next_.clear();
  }

  void step_back_to(std::uint64_t depth) override {
    layer_.clear();
    layer_.append(kept_.data() + kept_ends_[depth], kept_ends_[depth + 1] - kept_ends_[depth]);
  }

  void forget_seen() override { seen_.clear(std::min(3 * size(), size() * size() / previous_size_)); }

 private:
  /// One thread's way into the next layer.
  struct alignas(64) Inlet {
    Inlet(MemoryLayers& store, unsigned thread)
        : writer(store.seen_, [this, &store, thread](Word* keys, std::size_t count) {
            admitted.insert(admitted.end(), keys, keys + (store.admit_(thread, keys, count) * store.words_));
            if (admitted.size() >= 4096) store.hand_in(*this);
          }) {}

    std::vector<Word> admitted;
    SharedSet::Writer writer;
  };

  void hand_in(Inlet& inlet) {
    const std::scoped_lock lock(next_mutex_);
    next_.append(inlet.admitted.data(), inlet.admitted.size());
    inlet.admitted.clear();
  }

  Meter& meter_;
  std::size_t words_;
  Keep keep_;
  Admit admit_;
  SharedSet seen_;
  Buffer<Word> layer_;
  Buffer<Word> next_;
  Buffer<Word> kept_;
  Buffer<std::size_t> kept_ends_;  ///< The first is that of the empty layer before the start.
  std::mutex next_mutex_;
  std::vector<std::unique_ptr<Inlet>> inlets_;
  std::size_t previous_size_ = 1;
};

}  // namespace ramify::detail
