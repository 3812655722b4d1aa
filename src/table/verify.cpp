#include "table/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <ramify/model/parallel.hpp>
#include <ramify/store/key_index.hpp>

#include "backend/space.hpp"
#include "plan/backward.hpp"
#include "scale/table/due.hpp"
#include "support/notes.hpp"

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

/// Holds positions to their moves, with no hint. It finds children as a query does. A record answers for all the
/// images of its position, so each of them is held to its own moves, and a false symmetry cannot pass.
class Checker {
 public:
  Checker(const Subject& subject, const detail::Space& space, const Records& records,
          const std::optional<detail::Sides>& sides)
      : subject_(subject), space_(space), records_(records), sides_(sides), children_(space) {}

  /// Throws `Malformed` for the first position that fails. Returns whether it tried all the images.
  bool check(std::size_t first, std::size_t end, Meter& meter) {
    const Coding& coding = subject_.coding;
    const std::size_t most_orders = std::clamp<std::size_t>(orders_in_all / records_.codes.size(), 24, 40320);
    bool whole = true;
    for (std::size_t id = first; id < end; ++id) {
      const Key key = coding.decode(records_.codes.key(id));
      const std::vector<Word> code = coding.code(key);
      if (!std::equal(code.begin(), code.end(), records_.codes.key(id)))
        throw Malformed("it holds a position that is not in its least form");
      whole = coding.add_images(key.data(), most_orders, keys_) && whole;
      stored_.resize(keys_.size() / space_.words(), records_.values[id]);
      if (stored_.size() >= batch || id + 1 == end) check_images(meter);
    }
    meter.visit(end - first);
    return whole;
  }

  /// Whether every position that play can reach is right, whatever the other images are.
  bool holds_in_play(Meter& meter) {
    detail::KeyIndex reached(meter, space_.words());
    reached.insert(subject_.start.data());
    try {
      for (std::size_t next = 0; next < reached.size(); ++next) {
        meter.poll();
        const Key key = reached.copy(next);
        Id id = StateIndex::absent;
        records_.codes.locate(subject_.coding.code(key).data(), 1, &id);
        if (id == StateIndex::absent) return false;
        check_values(key.data(), &records_.values[id], 1);
        for (std::size_t child = 0; child < children_.size(); ++child) reached.insert(children_.key(child));
      }
    } catch (const Malformed&) {
      return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t batch = 32;
  /// An array's orders grow as a factorial, so only about so many are tried.
  static constexpr std::size_t orders_in_all = 20'000'000;

  void check_images(const Meter& meter) {
    for (std::size_t first = 0; first < stored_.size(); first += batch) {
      const std::size_t count = std::min(batch, stored_.size() - first);
      Word* const keys = &keys_[first * space_.words()];
      meter.poll();
      check_values(keys, &stored_[first], count);
      if (!sides_) continue;
      sides_->swap(keys, count, space_.words());
      check_values(keys, &stored_[first], count);
    }
    keys_.clear();
    stored_.clear();
  }

  void check_values(const Word* keys, const Value* values, std::size_t count) {
    children_.expand(keys, count, detail::Listing::declared);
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
      const Value stored = values[parent];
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
  const std::optional<detail::Sides>& sides_;
  Children children_;
  std::vector<Word> keys_;     ///< Images that wait to be checked.
  std::vector<Value> stored_;  ///< The table's value for each.
  std::vector<Word> codes_;
  std::vector<Id> ids_;
};

/// Reports the earliest piece's fault, so the same one for any number of threads. Clears `whole` if some images were
/// not tried.
std::optional<std::string> first_fault(const Subject& subject, const detail::Space& space, const Records& records,
                                       Meter& meter, std::atomic<bool>& whole) {
  const auto sides = subject.coding.symmetries().sides ? sides_of(subject.program->model()) : std::nullopt;
  std::mutex mutex;
  std::atomic<std::size_t> faulty = SIZE_MAX;
  std::optional<std::string> message;
  detail::parallel_for(meter.threads(), records.codes.size(), 4096,
                       [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                         try {
                           if (begin < faulty && !Checker(subject, space, records, sides).check(begin, end, meter))
                             whole = false;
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

Verification verify(Table& table, Meter& meter) {
  const Subject& subject = table.subject();
  Verification tally;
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
    std::atomic<bool> whole = true;
    const Records records = load(table.file(), meter);
    if (const auto fault = first_fault(subject, *space, records, meter, whole)) {
      if (tally.assumes.empty()) table.file().refuse_damaged(*fault);
      const std::optional<detail::Sides> no_sides;
      if (!Checker(subject, *space, records, no_sides).holds_in_play(meter))
        table.file().refuse_damaged(*fault + "; its symmetry hint may be false");
      note("the table is right wherever play can go, but its symmetry hint is false elsewhere: " + *fault);
      whole = false;
    }
    tally.exhaustive = whole;
    tally.status = Status::solved;
  });
  return tally;
}

}  // namespace ramify::table
