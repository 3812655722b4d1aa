#include "scale/table/fill.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "scale/cluster.hpp"
#include "scale/table/writer.hpp"
#include "scale/values.hpp"
#include "support/errors.hpp"

namespace ramify::table {
namespace {

using detail::Buffer;
using detail::Id;
using detail::Meter;
using detail::StateIndex;

/// The index's positions in the order of their codes: dealt into piles by their first words, which are sorted on all
/// threads.
class CodeOrder {
 public:
  CodeOrder(const StateIndex& index, const Contents& contents, Meter& meter)
      : words_(contents.start.size()), codes_(meter, index.size() * words_), ids_(meter, index.size()), meter_(meter) {
    detail::parallel_for(meter.threads(), index.size(), 1024,
                         [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                           contents.encode(index.key(begin), end - begin, &codes_[begin * words_]);
                           meter.poll();
                         });
    const Buffer<Id> firsts = deal();
    detail::parallel_for(meter.threads(), firsts.size() - 1, 256,
                         [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                           for (; begin < end; ++begin) sort(&ids_[firsts[begin]], ids_.data() + firsts[begin + 1]);
                           meter.poll();
                         });
  }

  const Word* code(Id id) const { return &codes_[id * words_]; }
  const Buffer<Id>& ids() const { return ids_; }

 private:
  /// A counting sort. Returns where each pile starts.
  Buffer<Id> deal() {
    Word most = 0;
    for (Id id = 0; id < ids_.size(); ++id) most = std::max(most, *code(id));
    unsigned shift = 0;
    while ((most >> shift) > (ids_.size() / 4) + 1) ++shift;
    const auto pile = [&](Id id) { return static_cast<std::size_t>(*code(id) >> shift); };
    Buffer<Id> firsts(meter_, static_cast<std::size_t>(most >> shift) + 2);
    for (Id id = 0; id < ids_.size(); ++id) ++firsts[pile(id)];
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    for (Id id = 0; id < ids_.size(); ++id) {
      ids_[--firsts[pile(id)]] = id;
      if (id % 65536 == 0) meter_.poll();
    }
    return firsts;
  }

  /// A large pile is halved first, so that the budget is polled.
  void sort(Id* begin, Id* end) const {
    const auto is_before = [&](Id a, Id b) {
      if (words_ == 1) return codes_[a] < codes_[b];
      return std::lexicographical_compare(code(a), code(a) + words_, code(b), code(b) + words_);
    };
    while (end - begin > 1 << 17) {
      Id* const middle = begin + ((end - begin) / 2);
      std::nth_element(begin, middle, end, is_before);
      sort(std::exchange(begin, middle), middle);
      meter_.poll();
    }
    for (const Id* id = begin; id != end; ++id) __builtin_prefetch(code(*id));
    std::sort(begin, end, is_before);
  }

  std::size_t words_;
  Buffer<Word> codes_;
  Buffer<Id> ids_;
  Meter& meter_;
};

/// The file, and the tally of what goes into it.
class Draft {
 public:
  Draft(const std::filesystem::path& path, const Contents& contents, Tally& tally)
      : start_(contents.start), tally_(tally), file_(path), writer_(file_, start_.size(), contents.description) {}

  void add(const Word* code, const Value& value) {
    writer_.add(code, value);
    tally_.add(value);
    if (detail::same_key(code, start_.data(), start_.size())) tally_.start = value;
  }

  void finish() { tally_.bytes = writer_.finish(); }

 private:
  const std::vector<Word>& start_;
  Tally& tally_;
  AtomicFile file_;
  Writer writer_;
};

}  // namespace

void try_path(const std::filesystem::path& path) { const AtomicFile trial(path); }

void fill(const std::filesystem::path& path, const Contents& contents, const detail::Retrograde& solved, Meter& meter,
          Tally& tally) {
  meter.set_activity("writing the table");
  const CodeOrder order(solved.index(), contents, meter);
  Draft draft(path, contents, tally);
  // A short loop over a few keeps their cache misses in flight together.
  std::array<Value, 256> values;
  for (std::size_t first = 0; first < order.ids().size(); first += values.size()) {
    const std::span<const Id> ids(&order.ids()[first], std::min(values.size(), order.ids().size() - first));
    for (std::size_t i = 0; i < ids.size(); ++i) {
      __builtin_prefetch(order.code(ids[i]));
      values[i] = solved.values()[ids[i]];
    }
    for (std::size_t i = 0; i < ids.size(); ++i) draft.add(order.code(ids[i]), values[i]);
    meter.poll();
  }
  draft.finish();
  tally.status = Status::solved;
}

scale::Measured<Tally> fill_at_scale(const std::filesystem::path& path, const Contents& contents,
                                     const detail::Space& space, Meter& meter, const detail::Job& job) {
  detail::Cluster& cluster = detail::Cluster::world();
  scale::Measured<Tally> tally;
  cluster.together([&] {
    if (cluster.rank() == 0) try_path(path);
    std::optional<Draft> draft;
    const auto add = [&](const Word* code, const Value& value) {
      if (!draft) draft.emplace(path, contents, tally);
      draft->add(code, value);
    };
    const auto result = detail::list_values_at_scale(space, meter, job, {contents.start.size(), contents.encode, add});
    static_cast<Result&>(tally) = static_cast<const Result&>(result);
    tally.usage = result.usage;
    if (draft && tally.status == Status::solved) draft->finish();
  });
  return tally;
}

}  // namespace ramify::table
