#include "scale/table/fill.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <queue>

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

/// The index's positions in the order of their codes: runs are sorted on all threads, then merged.
class CodeOrder {
 public:
  CodeOrder(const StateIndex& index, const Contents& contents, Meter& meter)
      : words_(contents.start.size()), codes_(meter, index.size() * words_), ids_(meter, index.size()), meter_(meter) {
    detail::parallel_for(meter.threads(), index.size(), 1024,
                         [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                           contents.encode(index.key(begin), end - begin, &codes_[begin * words_]);
                           meter.poll();
                         });
    std::iota(ids_.begin(), ids_.end(), 0);
    detail::parallel_for(
        meter.threads(), ids_.size(), run, [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
          std::sort(ids_.data() + begin, ids_.data() + end, [&](Id a, Id b) { return is_before(a, b); });
          meter.poll();
        });
  }

  const Word* code(Id id) const { return &codes_[id * words_]; }

  void for_each(const std::function<void(Id)>& visit) const {
    const auto later = [&](std::size_t a, std::size_t b) { return is_before(ids_[b], ids_[a]); };
    std::priority_queue<std::size_t, std::vector<std::size_t>, decltype(later)> heads(later);
    for (std::size_t at = 0; at < ids_.size(); at += run) heads.push(at);
    while (!heads.empty()) {
      const std::size_t at = heads.top();
      heads.pop();
      if (at % 1024 == 0) meter_.poll();
      visit(ids_[at]);
      if ((at + 1) % run != 0 && at + 1 < ids_.size()) heads.push(at + 1);
    }
  }

 private:
  static constexpr std::size_t run = std::size_t{1} << 17;

  bool is_before(Id a, Id b) const {
    if (words_ == 1) return codes_[a] < codes_[b];
    return std::lexicographical_compare(code(a), code(a) + words_, code(b), code(b) + words_);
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
  order.for_each([&](Id id) { draft.add(order.code(id), solved.values()[id]); });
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
