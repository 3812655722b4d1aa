// Expands an array of positions in batches, on all threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <ramify/game/state_index.hpp>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <span>
#include <vector>

namespace ramify::analysis {

using detail::Buffer;
using detail::Facts;
using detail::Id;
using detail::Key;
using detail::Meter;
using detail::Space;
using detail::StateIndex;
using detail::Word;

/// Keys side by side.
using Keys = std::span<const Word>;

inline Keys keys_of(const StateIndex& index) { return {index.key(0), index.key(index.size())}; }

/// A batch of parents with their canonical children. Each thread has one.
class alignas(64) SuccessorBatch {
 public:
  SuccessorBatch(const Space& space, unsigned thread) : space_(space), thread_(thread), children_(space) {}

  unsigned thread() const { return thread_; }
  std::size_t size() const { return places_.size(); }
  /// The parent's place in the array that is being scanned.
  std::size_t place(std::size_t parent) const { return places_[parent]; }
  const Word* key(std::size_t parent) const { return keys_.data() + (parent * space_.words()); }
  const detail::Children& children() const { return children_; }

  /// Whether each parent is a goal, or the end of a game.
  std::span<const Facts> endings();
  /// Each child's id, or `StateIndex::absent`.
  std::span<const Id> locate(const StateIndex& index);

 private:
  friend class Scanner;

  const Space& space_;
  unsigned thread_;
  detail::Children children_;
  detail::BatchSize size_;
  std::vector<std::size_t> places_;
  std::vector<Word> keys_;
  std::vector<Facts> facts_;
  std::vector<Id> ids_;
};

class Scanner {
 public:
  using Wanted = std::function<bool(std::size_t place)>;

  Scanner(const Space& space, Meter& meter) : space_(space), meter_(meter), batches_(meter.threads()) {}

  /// Visits each of the keys once, in no fixed order. With `wanted`, only those that it accepts.
  void scan(Keys keys, const std::function<void(SuccessorBatch&)>& visit, const Wanted& wanted = {});

 private:
  const Space& space_;
  Meter& meter_;
  std::vector<std::unique_ptr<SuccessorBatch>> batches_;
};

}  // namespace ramify::analysis
