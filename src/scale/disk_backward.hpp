// Works out the value of every position of a sweep's layers on disk, by sorting and merging alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <deque>
#include <ramify/game/packed_value.hpp>
#include <ramify/game/solver.hpp>
#include <span>
#include <utility>
#include <vector>

#include "scale/ledger.hpp"
#include "scale/sorter.hpp"

namespace ramify::detail {

/// The method is that of `Backward`, with two sorts in place of each look-up. The ledger's layers hold the open
/// positions, and its seen sets those whose value is known. To back up a layer, each move becomes a question to the
/// child's owner, who merges the questions with what is known and sends each answer to the parent's owner.
///
///     question: parent, step, child        answer: value, parent        known: value, position
///
/// The first round goes up from the deepest layer, and settles everything if all moves lead one layer down.
/// Later rounds take all that is open at once. Each layer and each later round is a checkpoint.
template <class PackedValue>
class DiskBackward {
 public:
  DiskBackward(const Space& space, Ledger& ledger, Cluster& cluster, Meter& meter, std::size_t thread_bytes)
      : space_(space),
        words_(space.words()),
        packing_(space.traits()),
        ledger_(ledger),
        cluster_(cluster),
        meter_(meter),
        positions_({ledger.folder(), meter, {words_}}, cluster, 0),
        questions_({ledger.folder(), meter, {words_ + value_words + words_, words_ + value_words}}, cluster,
                   thread_bytes),
        rated_({ledger.folder(), meter, {value_words + words_, value_words}}, cluster, thread_bytes / 2) {}

  void run() {
    if (ledger_.milestone.backward.empty()) {
      round_.layers_left = ledger_.layers.size();
    } else {
      ledger_.restore(positions_.shelf(), rated_);
      round_ = Round::unpack(ledger_.milestone.backward);
    }
    while (round_.layers_left > 0) {
      meter_.set_depth(--round_.layers_left);
      const std::uint64_t backed_up = back_up(ledger_.layers[round_.layers_left]);
      if (round_.layers_left == 0 && round_.kept > 0 && round_.next_floor != far) {
        ledger_.layers = {joined(ledger_.layers)};
        round_ = {.layers_left = 1, .floor = round_.next_floor};
      }
      ledger_.milestone.backward = round_.pack();
      if (ledger_.is_due_after(backed_up) || round_.layers_left == 0) ledger_.save();
    }
    if (round_.kept > 0 && packing_.scored()) {
      throw GameLoops("play can go round in circles, so the game cannot have a score");
    }
  }

  /// Calls `visit(thread, keys, values)` for this rank's positions. What no round has settled is drawn.
  template <class Visit>
  void for_each(const Visit& visit) {
    positions_.scan(joined(ledger_.layers), [&](unsigned thread, const Word* keys, std::size_t count) {
      visit(thread, keys, std::vector<Value>(count, packing_.value(0)));
    });
    rated_.scan(joined(ledger_.seen), [&](unsigned thread, const Word* record, std::size_t count) {
      Words keys;
      std::vector<Value> values;
      for (; count > 0; --count, record += value_words + words_) {
        keys.insert(keys.end(), record + value_words, record + value_words + words_);
        values.push_back(packing_.value(value_at(record)));
      }
      visit(thread, keys.data(), values);
    });
  }

 private:
  static constexpr std::size_t value_words = (sizeof(PackedValue) + sizeof(Word) - 1) / sizeof(Word);
  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;
  static constexpr PackedValue far = PackedValues<PackedValue>::top;

  static PackedValue value_at(const Word* words) {
    PackedValue value = 0;
    std::memcpy(&value, words, sizeof value);
    return value;
  }

  static void append(Words& out, PackedValue value) {
    out.resize(out.size() + value_words);
    std::memcpy(&out[out.size() - value_words], &value, sizeof value);
  }

  void append(Words& out, const Word* key) const {
    for (std::size_t i = 0; i < words_; ++i) out.push_back(key[i]);
  }

  struct Round {
    std::uint64_t layers_left = 0;
    PackedValue floor =
        0;  ///< No position that was open when the round began is won or lost at less than this distance.
    PackedValue next_floor = far;
    std::uint64_t kept = 0;

    void add(const Round& part) {
      next_floor = std::min(next_floor, part.next_floor);
      kept += part.kept;
    }

    Words pack() const {
      Words words{layers_left, kept};
      append(words, floor);
      append(words, next_floor);
      return words;
    }

    static Round unpack(const Words& words) {
      return {words.at(0), value_at(&words.at(2)), value_at(&words.at(2 + value_words)), words.at(1)};
    }
  };

  /// Leaves in the layer what is still open. Returns its size before, on all ranks.
  std::uint64_t back_up(RunSet& layer) {
    const std::uint64_t own_size = records_in(layer);
    Router asking = questions_.router();
    positions_.scan(layer,
                    [&](unsigned thread, const Word* keys, std::size_t count) { ask(asking, thread, keys, count); });
    asking.settle();
    Router answering = rated_.router();
    questions_.for_each_part(questions_.take_added(), [&](const Sorter::Part& part) { answer(answering, part); });
    answering.settle();

    std::vector<RunSet> known(rated_.most_parts());
    std::vector<RunSet> open(known.size());
    std::vector<Round> rounds(known.size());
    rated_.for_each_part(rated_.take_added(), [&](const Sorter::Part& part) {
      rounds[part.number] = evaluate(part, known[part.number], open[part.number]);
    });
    layer = joined(open);
    // The latest set stays apart: it is all that the next layer reads, if its moves lead one layer down.
    rated_.compact(ledger_.seen);
    ledger_.seen.push_back(joined(known));
    Round own;
    for (const Round& part : rounds) own.add(part);
    std::uint64_t size = 0;
    for (const Words& note : cluster_.meet(Packer().number(own_size).words(own.pack()).packed())) {
      Unpacker in(note);
      size += in.number();
      round_.add(Round::unpack(in.words()));
    }
    return size;
  }

  /// A position that is over or has no move asks about itself, with a step of `unknown`.
  void ask(Router& router, unsigned thread, const Word* keys, std::size_t count) const {
    Children children(space_);
    std::vector<Facts> facts(count);
    if (!space_.traits().game) space_.evaluate(keys, count, ask_ending, facts.data());
    Words questions;
    const auto add = [&](const Word* parent, PackedValue step, const Word* child) {
      append(questions, parent);
      append(questions, step);
      append(questions, child);
    };
    BatchSize batch;
    for (std::size_t first = 0, parents = 0; first < count; first += parents) {
      parents = batch.next(count - first);
      children.expand(keys + (first * words_), parents, Listing::folded);
      batch.record(parents, children.size());
      for (std::size_t parent = 0; parent < parents; ++parent) {
        const Word* key = keys + ((first + parent) * words_);
        const std::size_t begin = children.begin_of(parent);
        const std::size_t end = facts[first + parent].over ? begin : children.end_of(parent);
        if (begin == end) add(key, unknown, key);
        for (std::size_t i = begin; i < end; ++i) add(key, packing_.step(children.edge(i)), children.key(i));
      }
      router.send(thread, questions.data(), questions.size() / questions_.shelf().layout.words);
      questions.clear();
      meter_.poll();
    }
  }

  void answer(Router& router, const Sorter::Part& part) const {
    std::deque<RunReader> known;
    for (const RunSet& set : ledger_.seen) known.emplace_front(rated_.shelf(), set, KeyRange{});
    Words sought(value_words + words_);
    Words answers;
    for (std::span<Word> questions; !(questions = part.next()).empty(); answers.clear()) {
      for (; !questions.empty(); questions = questions.subspan(questions_.shelf().layout.words)) {
        const Word* parent = questions.data();
        const PackedValue step = value_at(parent + words_);
        if (step == unknown) {
          append(answers, packing_.ending(space_.facts(parent, ask_ending)));
        } else {
          copy_key(parent + words_ + value_words, &sought[value_words], words_);
          const PackedValue after = look_up(known, sought.data());
          append(answers, after == unknown ? unknown : packing_.before(after, step));
        }
        append(answers, parent);
      }
      router.send(part.thread, answers.data(), answers.size() / sought.size());
    }
  }

  /// `sought` is a record with zeros for its value, and none may come before an earlier one.
  PackedValue look_up(std::deque<RunReader>& known, const Word* sought) const {
    for (RunReader& reader : known) {
      const Word* record = reader.find_from(sought);
      if (record != nullptr && same_key(record + value_words, sought + value_words, words_)) return value_at(record);
    }
    return unknown;
  }

  Round evaluate(const Sorter::Part& part, RunSet& known, RunSet& open) const {
    RunWriter settled(rated_.shelf());
    RunWriter kept(positions_.shelf());
    Round round;
    Words record;  // Of the position whose answers are being read.
    PackedValue best = unknown;
    bool waits = false;
    const auto conclude = [&] {
      const auto ruling = packing_.rule(best, waits, round_.floor);
      round.add({.next_floor = ruling.floor, .kept = ruling.settled ? 0U : 1U});
      if (ruling.settled) {
        std::memcpy(record.data(), &best, sizeof best);
        settled.write(record);
      } else {
        kept.write(std::span(record).subspan(value_words));
      }
      best = unknown;
      waits = false;
    };
    for (std::span<Word> answers; !(answers = part.next()).empty();) {
      for (; !answers.empty(); answers = answers.subspan(record.size())) {
        if (!record.empty() && !same_key(&record[value_words], &answers[value_words], words_)) conclude();
        record.assign(answers.data(), answers.data() + value_words + words_);
        best = std::max(best, value_at(answers.data()));
        waits = waits || value_at(answers.data()) == unknown;
      }
    }
    if (!record.empty()) conclude();
    settled.finish(known);
    kept.finish(open);
    return round;
  }

  const Space& space_;
  std::size_t words_;
  PackedValues<PackedValue> packing_;
  Ledger& ledger_;
  Cluster& cluster_;
  Meter& meter_;
  Sorter positions_;
  Sorter questions_;
  Sorter rated_;  ///< For answers, and for what is known.
  Round round_;
};

}  // namespace ramify::detail
