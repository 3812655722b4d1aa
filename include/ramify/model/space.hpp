// A model as the searches see it: positions are keys of a fixed number of words, and are handled in
// batches, so one indirect call serves many positions and each search is compiled only once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/kernel/batch.hpp>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramify::detail {

using Key = std::vector<Word>;

struct Traits {
  std::size_t words = 1;
  bool game = false;
  bool scored = false;     ///< Values are margins, and distances do not matter.
  bool unit_cost = false;  ///< Every move is known to cost 1.
  bool folds = false;      ///< `fold` may change a key.
  bool has_dead = false;
  bool has_estimate = false;
  bool has_bounds = false;
  bool has_progress = false;
  bool has_prefer = true;
  bool progress_proved = false;     ///< It needs no checking.
  bool equal_solutions = false;     ///< A solution that raises progress with every move is cheapest.
  std::size_t key_bits = SIZE_MAX;  ///< If it is known: a key has no bit set from this one on.
};

/// Every member may be called from many threads at once.
class Space {
 public:
  Space(Traits traits, Key start) : traits_(traits), start_(std::move(start)) {}
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  virtual ~Space() = default;

  const Traits& traits() const { return traits_; }
  std::size_t words() const { return traits_.words; }
  const Key& start() const { return start_; }

  virtual void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const = 0;
  virtual void evaluate(const Word* keys, std::size_t count, Questions asked, Facts* facts) const = 0;
  /// Replaces each key with its canonical form.
  virtual void canonicalize(Word* keys, std::size_t count) const = 0;
  /// How many positions these canonical keys are to be counted as.
  virtual std::uint64_t weigh(const Word* /*keys*/, std::size_t count) const { return count; }
  /// For a game that is not over.
  virtual Bounds bounds(const Word* /*key*/) const { return {-INT64_MAX, INT64_MAX}; }

  Facts facts(const Word* key, Questions asked) const {
    Facts facts{};
    evaluate(key, 1, asked, &facts);
    return facts;
  }

  Key folded(Key key) const {
    canonicalize(key.data(), 1);
    return key;
  }

 private:
  Traits traits_;
  Key start_;
};

/// A move from `position` does not raise the model's `progress`.
class FalseProgress : public std::logic_error {
 public:
  explicit FalseProgress(Key position)
      : std::logic_error("a move does not make progress larger"), position_(std::move(position)) {}
  const Key& position() const { return position_; }

 private:
  Key position_;
};

/// One thread's reusable room for the children of a batch.
class Children : private Sink {
 public:
  enum class Detail : std::uint8_t { keys_only, with_edges, with_odds };

  explicit Children(const Space& space, Detail detail = Detail::with_edges)
      : Sink{nullptr, nullptr, nullptr, 0, 0, &enlarge}, space_(&space), detail_(detail) {
    enlarge(*this);
  }
  Children(const Children&) = delete;
  Children& operator=(const Children&) = delete;
  ~Children() = default;

  /// Replaces the contents. `parents` must not point into them.
  void expand(const Word* parents, std::size_t parent_count, Listing how) {
    if (detail_ != Detail::keys_only) {
      if (ends_.size() < parent_count) ends_.resize(parent_count);
      ends = ends_.data();
    }
    count = 0;
    space_->expand(parents, parent_count, how, *this);
  }

  /// The children's facts, valid until the next call.
  std::span<const Facts> evaluate(Questions asked) {
    if (facts_.size() < count) facts_.resize(count);
    space_->evaluate(keys, count, asked, facts_.data());
    return {facts_.data(), count};
  }

  std::size_t size() const { return count; }
  Word* key(std::size_t child) const { return keys + (child * space_->words()); }
  Key copy(std::size_t child) const { return {key(child), key(child + 1)}; }
  const Edge& edge(std::size_t child) const { return edges[child]; }
  const Odds& odds_of(std::size_t child) const { return odds[child]; }
  /// The children of the batch's `parent` are those in [begin_of(parent), end_of(parent)).
  std::size_t begin_of(std::size_t parent) const { return parent == 0 ? 0 : ends[parent - 1]; }
  std::size_t end_of(std::size_t parent) const { return ends[parent]; }

 private:
  static void enlarge(Sink& sink) {
    auto& self = static_cast<Children&>(sink);
    self.capacity = std::max<std::size_t>(64, 2 * self.capacity);
    self.keys_.resize(self.capacity * self.space_->words());
    self.keys = self.keys_.data();
    if (self.detail_ == Detail::keys_only) return;
    self.edges_.resize(self.capacity);
    self.edges = self.edges_.data();
    if (self.detail_ != Detail::with_odds) return;
    self.odds_.resize(self.capacity);
    self.odds = self.odds_.data();
  }

  const Space* space_;
  Detail detail_;
  std::vector<Word> keys_;
  std::vector<Edge> edges_;
  std::vector<Odds> odds_;
  std::vector<Size> ends_;
  std::vector<Facts> facts_;
};

/// How many parents to expand at once, so that their children number about a thousand.
class BatchSize {
 public:
  std::size_t next(std::size_t left) const { return std::min(parents_, left); }
  void record(std::size_t parents, std::size_t children) {
    parents_ = std::clamp<std::size_t>(1024 * parents / (children + 1), 1, std::min<std::size_t>(2 * parents_, 256));
  }

 private:
  std::size_t parents_ = 1;
};

}  // namespace ramify::detail
