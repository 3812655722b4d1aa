#include "table/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <ramify/model/parallel.hpp>

#include "backend/space.hpp"
#include "plan/backward.hpp"
#include "scale/table/due.hpp"

namespace ramify::table {
namespace {

using detail::Buffer;
using detail::Children;
using detail::Id;
using detail::no_solution;
using detail::StateIndex;

/// The whole table in memory.
struct Records {
  StateIndex codes;
  Buffer<Value> values;
};

Records load(Reader& file, Meter& meter) {
  Buffer<Word> codes(meter);
  file.for_each_block([&](const Block& block) {
    codes.append(block.codes.data(), block.codes.size());
    meter.poll();
  });
  Records records{StateIndex(meter, file.code_words(), codes), Buffer<Value>(meter, file.records())};
  file.for_each_block([&](const Block& block) {
    std::vector<Id> ids(block.values.size());
    records.codes.locate(block.codes.data(), ids.size(), ids.data());
    for (std::size_t i = 0; i < ids.size(); ++i) records.values[ids[i]] = block.values[i];
    meter.poll();
  });
  return records;
}

std::string spell(const Value& value, const detail::Traits& traits) {
  if (!traits.game) {
    return value == no_solution ? "no solution" : fmt::format("cost {} in {} moves", value.score, value.plies);
  }
  if (traits.scored) return fmt::format("score {}", value.score);
  return value == Value{} ? "a draw" : fmt::format("a {} in {}", value.score > 0 ? "win" : "loss", value.plies);
}

/// Holds positions to their moves, with no hint. It finds children as a query does.
class Checker {
 public:
  Checker(const Subject& subject, const detail::Space& space, const Records& records)
      : subject_(subject), space_(space), records_(records), children_(space) {}

  /// Throws `Malformed` for the first position that fails.
  void check(std::size_t first, std::size_t count, const std::optional<detail::Sides>& sides) {
    const Coding& coding = subject_.coding;
    std::vector<Word> keys;
    for (std::size_t id = first; id < first + count; ++id) {
      const Key key = coding.decode(records_.codes.key(id));
      keys.insert(keys.end(), key.begin(), key.end());
    }
    codes_.resize(count * coding.words());
    coding.encode(keys.data(), count, codes_.data());
    if (!std::equal(codes_.begin(), codes_.end(), records_.codes.key(first))) {
      throw Malformed("it holds a position that is not in its least form");
    }
    check_values(keys, first, count);
    if (!sides) return;
    sides->swap(keys.data(), count, space_.words());
    check_values(keys, first, count);
  }

 private:
  void check_values(const std::vector<Word>& keys, std::size_t first, std::size_t count) {
    children_.expand(keys.data(), count, detail::Listing::declared);
    codes_.resize(children_.size() * subject_.coding.words());
    ids_.resize(children_.size());
    subject_.coding.encode(children_.key(0), children_.size(), codes_.data());
    records_.codes.locate(codes_.data(), ids_.size(), ids_.data());
    for (std::size_t child = 0; child < ids_.size(); ++child) {
      if (ids_[child] == StateIndex::absent) throw Malformed("it lacks " + name(children_.key(child)));
      __builtin_prefetch(&records_.values[ids_[child]]);
    }
    for (std::size_t parent = 0; parent < count; ++parent) {
      const Word* key = &keys[parent * space_.words()];
      const Value stored = records_.values[first + parent];
      const Value due =
          due_value(space_, key, children_, parent, [&](std::size_t child) { return records_.values[ids_[child]]; });
      if (stored == due) continue;
      throw Malformed(fmt::format("it gives {} for {}, but the moves from there give {}",
                                  spell(stored, space_.traits()), name(key), spell(due, space_.traits())));
    }
  }

  std::string name(const Word* key) const {
    const rules::Program& program = *subject_.program;
    const Key position(key, key + space_.words());
    const std::string mover = fmt::format(" with {} to move", player_name(program.mover(position)));
    return fmt::format("the position {}{}", program.spell(position), program.is_game() ? mover : "");
  }

  const Subject& subject_;
  const detail::Space& space_;
  const Records& records_;
  Children children_;
  std::vector<Word> codes_;
  std::vector<Id> ids_;
};

/// Reports the earliest piece's fault, so the same one for any number of threads.
std::optional<std::string> first_fault(const Subject& subject, const detail::Space& space, const Records& records,
                                       Meter& meter) {
  const auto sides = subject.coding.symmetries().sides ? sides_of(subject.program->model()) : std::nullopt;
  std::mutex mutex;
  std::atomic<std::size_t> faulty = SIZE_MAX;
  std::optional<std::string> message;
  detail::parallel_for(meter.threads(), records.codes.size(), 4096,
                       [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                         try {
                           Checker checker(subject, space, records);
                           for (std::size_t first = begin; first < end && first < faulty; first += 32) {
                             const std::size_t count = std::min<std::size_t>(32, end - first);
                             checker.check(first, count, sides);
                             meter.visit(count);
                           }
                         } catch (const Malformed& fault) {
                           const std::scoped_lock lock(mutex);
                           if (begin > faulty) return;
                           faulty = begin;
                           message = fault.what();
                         }
                       });
  return message;
}

}  // namespace

Tally verify(Table& table, Meter& meter) {
  const Subject& subject = table.subject();
  Tally tally;
  tally.assumes = subject.assumes();
  tally.bytes = table.file().bytes();
  detail::run_metered(tally, meter, [&] {
    meter.set_activity("checking checksums");
    table.file().for_each_block([&](const Block& block) {
      for (const Value& value : block.values) tally.add(value);
      meter.poll();
    });
    const auto start = table.find(subject.start);
    if (!start) table.file().refuse_damaged("it lacks its own start");
    tally.start = *start;

    meter.set_activity("checking values");
    const auto space = backend::open_space(*subject.program, subject.start, meter,
                                           {.hints = false, .folding = backend::Folding::none});
    if (const auto fault = first_fault(subject, *space, load(table.file(), meter), meter)) {
      table.file().refuse_damaged(*fault);
    }
    tally.status = Status::solved;
  });
  return tally;
}

}  // namespace ramify::table
