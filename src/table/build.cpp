#include "table/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <stdexcept>

#include "solve/backward.hpp"
#include "table/subject.hpp"
#include "table/writer.hpp"

namespace ramify::table {
namespace {

using detail::Atlas;
using detail::Buffer;
using detail::Id;

/// The atlas's positions in the order of their codes: runs are sorted on all threads, then merged.
class CodeOrder {
 public:
  CodeOrder(const Atlas& atlas, const Coding& coding, Meter& meter)
      : words_(coding.words()), codes_(meter, atlas.size() * words_), ids_(meter, atlas.size()), meter_(meter) {
    detail::parallel_for(meter.threads(), atlas.size(), 1024,
                         [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                           coding.encode(atlas.key(begin), end - begin, &codes_[begin * words_]);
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

}  // namespace

void require_file_path(const std::filesystem::path& path) {
  if (std::error_code ignored; exists(path, ignored) && !is_regular_file(path, ignored)) {
    throw InputError(fmt::format("cannot write {}: it is a folder or a device", path.string()));
  }
}

void check_folding(const detail::Space& space, const Word* key, const Coding& coding) {
  detail::Children children(space);
  children.expand(key, 1, detail::Listing::declared);
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (coding.code(children.copy(i)) != coding.code(space.folded(children.copy(i)))) {
      throw std::logic_error("a table cannot record this symmetry; build it with --no-hints");
    }
  }
}

Tally build(const Task& task, const std::string& notation, const std::filesystem::path& path, Meter& meter) {
  // First, so that a bad path costs no work.
  require_file_path(path);
  AtomicFile file(path);
  Tally tally;
  tally.stats.algorithm = Algorithm::retrograde;
  detail::run_metered(tally, meter, [&] {
    const auto space = task.space(meter);
    const auto solved = solve_backward(*task.program, *space, meter);
    Symmetries symmetries = space->traits().folds ? hinted_symmetries(*task.program) : Symmetries{};
    symmetries.sides = solved->is_one_sided();
    const Subject subject{task.program, notation, task.start, Coding(task.program->model(), symmetries)};
    const Atlas& atlas = solved->atlas();
    for (std::size_t id = 0; id < atlas.size(); id += (atlas.size() / 16) + 1) {
      check_folding(*space, atlas.key(id), subject.coding);
    }

    meter.set_activity("writing the table");
    const CodeOrder order(atlas, subject.coding, meter);
    Writer writer(file, subject.coding.words(), describe(subject));
    order.for_each([&](Id id) {
      const Value value = solved->values()[id];
      writer.add(order.code(id), value);
      tally.add(value);
    });
    tally.start = solved->value(task.start);
    tally.assumes = subject.assumes();
    tally.bytes = writer.finish();
    tally.status = Status::solved;
  });
  return tally;
}

}  // namespace ramify::table
