// Alpha-beta's inner loop, for every kind of model. Each position gets a lower and an upper bound, both
// proved, so whatever reaches the table is true in any window and on any thread.
#pragma once

#include <ramify/kernel/game_adapter.hpp>
#include <ramify/kernel/search_state.hpp>

namespace ramify::detail {

template <class GameAdapter>
class NullWindowSearch {
 public:
  using Branch = SearchState::Branch;
  using Frame = SearchState::Frame;

  NullWindowSearch(const GameAdapter& game, SearchState& probe) : game_(game), probe_(probe) {}

  /// Goes on until `result` settles the window, or the host is needed.
  Pause advance() {
    const Pause pause = run();
    // The host looks for loops among the keys of the path.
    for (Size depth = 1; depth < probe_.depth; ++depth) {
      if (!probe_.frames[depth - 1].tabled) identify(probe_.branches[probe_.frames[depth].self]);
    }
    return pause;
  }

 private:
  Pause run() {
    if (probe_.depth == 0) begin();
    if (probe_.claims != nullptr) catch_up();
    while (true) {
      Frame& frame = probe_.frames[probe_.depth - 1];
      if (frame.next != frame.end && !settles(frame.known, frame.window)) {
        if (probe_.positions >= probe_.pause_at) return Pause::due;
        if (probe_.depth == probe_.frame_room) return Pause::needs_frames;
        if (!descend(frame)) return Pause::needs_branches;
      } else if (probe_.depth > 1) {
        ascend(frame);
      } else {
        probe_.result = intersect(frame.known, {-unbounded, frame.best_high});
        return Pause::finished;
      }
    }
  }

  /// Choosing the best of thousands of branches each time would cost more than a good order saves.
  static constexpr unsigned most_ordered = 64;
  /// Looking a ply further costs the square of the number of branches.
  static constexpr unsigned most_screened = 8;
  static constexpr Size most_shared_depth = 128;
  static constexpr int first_effort = 64 * 256;
  static constexpr Score most_preferred = Score{1} << 40;
  static constexpr Score most_merit = Score{1} << 19;
  static constexpr Score per_preference = 4 * most_merit;

  Word* position(const Branch& branch) const {
    return probe_.slots + (branch.slot * (game_.state_words() + game_.key_words()));
  }
  Word* key(const Branch& branch) const { return position(branch) + game_.state_words(); }
  TranspositionTable::Entry find(const Branch& branch) const {
    TranspositionTable::Entry entry = probe_.table.find(branch.hash, key(branch), game_.key_words());
    if (game_.scored()) entry.bounds = increased(entry.bounds, lead(position(branch)));
    return entry;
  }
  bool has_points() const { return game_.scored() && probe_.points.count != 0; }
  Score lead(const Word* position) const { return has_points() ? probe_.points.lead(position) : game_.lead(position); }
  Word* claim(const Branch& branch) const { return probe_.claims + (branch.hash % SearchState::claims_size); }
  bool is_claimed(const Branch& branch) const {
    return __atomic_load_n(claim(branch), __ATOMIC_RELAXED) == branch.hash;
  }
  void set_claim(const Branch& branch, Word hash) const { __atomic_store_n(claim(branch), hash, __ATOMIC_RELAXED); }

  static Bounds above(const Branch& branch, Bounds bounds) {
    return delayed(branch.again ? bounds : negated(bounds), branch.plies);
  }
  static Bounds below(const Branch& branch, Bounds bounds) {
    return delayed(branch.again ? bounds : negated(bounds), -Score{branch.plies});
  }

  /// Takes in what is known of a branch, and says whether that leaves nothing to search there.
  static bool absorb(Frame& frame, const Branch& branch) {
    const Bounds worth = above(branch, branch.known);
    frame.known.low = larger(frame.known.low, worth.low);
    if (!settles({frame.known.low, smaller(worth.high, frame.known.high)}, frame.window)) return false;
    frame.best_high = larger(frame.best_high, worth.high);
    return true;
  }

  void begin() {
    Branch& root = probe_.branches[0];
    root = {game_.rate(probe_.slots), 0, 0, 0, 0, 0, true, 0};
    if (root.known.low < root.known.high) {
      identify(root);
      root.known = intersect(root.known, find(root).bounds);
    }
    Frame& frame = probe_.frames[probe_.depth++];
    frame = {probe_.window, any_rating(game_.scored()), -unbounded, 0, 0, 0, 0, 1, 1, false, true, true};
    if (absorb(frame, root)) frame.next = 1;
  }

  void identify(Branch& branch) const {
    game_.write_key(position(branch), key(branch));
    if (has_points() && probe_.points.in_keys) probe_.points.clear(key(branch));
    branch.hash = TranspositionTable::hash_of(key(branch), game_.key_words());
    probe_.table.prefetch(branch.hash, game_.key_words());
  }

  /// Whether the best branch may well cut off, so that work on another would be wasted.
  static bool expects_cut(const Frame& frame) {
    return !frame.refuted && frame.next == frame.first && frame.end == frame.top;
  }

  /// Moves the most promising branch to the front. Where threads share, one that nobody has claimed comes first.
  Branch& choose(const Frame& frame) const {
    Branch* front = probe_.branches + frame.next;
    if (frame.next - frame.first >= most_ordered && !frame.shared) return *front;
    const bool avoids_claims = frame.shared && !expects_cut(frame);
    Branch* best = front;
    Score best_order = -unbounded;
    for (Branch* branch = front; branch != probe_.branches + frame.end; ++branch) {
      const Score order = avoids_claims && is_claimed(*branch) ? -unbounded : branch->order;
      if (order > best_order) {
        best = branch;
        best_order = order;
      }
    }
    const Branch chosen = *best;
    *best = *front;
    return *front = chosen;
  }

  /// False if there is no room for the next position's branches.
  bool descend(Frame& parent) {
    Branch& branch = choose(parent);
    const TranspositionTable::Entry entry = parent.tabled ? find(branch) : TranspositionTable::Entry{};
    branch.known = intersect(branch.known, entry.bounds);
    if (absorb(parent, branch)) {
      ++parent.next;
      return true;
    }
    const Bounds window = below(branch, intersect(parent.window, parent.known));
    const unsigned top = parent.top;
    Frame frame{window,      branch.known, -unbounded, probe_.positions,
                parent.next, top,          top,        top,
                top,         false,        false,      is_worth_keeping(probe_.depth + 1)};
    frame.refuted = expects_cut(parent) && !branch.again;
    // Paths of many lengths ask a position many questions. Its exact rating answers them all.
    if (entry.note.searches == 3 && entry.note.probe == probe_.number % 16) {
      frame.window = any_rating(game_.scored());
    }
    frame.known = intersect(frame.known, game_.examine(position(branch), frame.window));
    if (!settles(frame.known, frame.window) && !expand(frame, position(branch))) return false;
    if (!settles(frame.known, frame.window)) {
      for (unsigned i = frame.first; i != frame.end && frame.tabled; ++i) identify(probe_.branches[i]);
      screen(frame);  // Meanwhile the buckets arrive.
      rank(frame, position(branch));
      if (frame.tabled) look_up(frame);
    }
    if (parent.shared) {
      frame.shared = frame.tabled && is_claimed(branch);
      set_claim(branch, branch.hash);
    }
    ++probe_.positions;
    probe_.frames[probe_.depth++] = frame;
    return true;
  }

  /// Where the table is left out, positions that need it soon cost enough to bring it back.
  bool is_worth_keeping(Size depth) const {
    return depth >= SearchState::most_gauged || first_effort + probe_.efforts[depth] >= probe_.order.least_effort;
  }

  /// Lists the branches that the rules alone do not settle, and stops at one that cuts off.
  bool expand(Frame& frame, const Word* from) const {
    const bool counts_replies = probe_.order.per_reply != 0;
    bool stuck = true;
    bool fits = true;
    game_.expand(from, [&](const MacroMove& leap, const Bounds& known, const auto& write, const auto& count) {
      // Before any store, the compiler can share this work with the test for an ending.
      const auto replies = static_cast<unsigned short>(counts_replies && !leap.again ? count() : 0);
      stuck = false;
      fits = frame.end < probe_.branch_room;
      if (!fits) return false;
      Branch& branch = probe_.branches[frame.end];
      const Score order = smaller(larger(leap.prefer, -most_preferred), most_preferred);
      branch = {known,      order,  0, frame.end, game_.scored() ? 0 : leap.plies, static_cast<unsigned>(leap.kind),
                leap.again, replies};
      if (absorb(frame, branch)) return !settles(frame.known, frame.window);
      write(position(branch));
      ++frame.end;
      return true;
    });
    frame.top = frame.end;
    if (stuck) frame.known = final_rating(game_.stuck_score(from), game_.scored());
    return fits;
  }

  /// Drops the branches that lose at once, which leaves only the forced replies to a threat.
  void screen(Frame& frame) const {
    if (frame.end - frame.first > most_screened) return;
    for (unsigned i = frame.end; i-- != frame.first;) {
      Branch& branch = probe_.branches[i];
      if (!game_.wins_at_once(position(branch))) continue;
      branch.known = {win_in(1), win_in(1)};
      absorb(frame, branch);
      branch = probe_.branches[--frame.end];
    }
  }

  /// Drops the branches that the table settles.
  void look_up(Frame& frame) const {
    for (unsigned i = frame.end; i-- != frame.first;) {
      Branch& branch = probe_.branches[i];
      const TranspositionTable::Entry entry = find(branch);
      if (entry.note.work == 0) continue;
      branch.known = intersect(branch.known, entry.bounds);
      // What an earlier probe proved good is likely to be good again.
      const Score low = above(branch, branch.known).low;
      if (low >= 0) branch.order += (low > 0 ? 16 : 8) * (GameAdapter::learns() ? per_preference : 1);
      if (!absorb(frame, branch)) continue;
      if (settles(frame.known, frame.window)) return;
      branch = probe_.branches[--frame.end];
    }
  }

  /// Experience only orders the moves that the game prefers equally.
  void rank(const Frame& frame, const Word* from) const {
    for (unsigned i = frame.first; i != frame.end; ++i) {
      Branch& branch = probe_.branches[i];
      if (GameAdapter::learns()) {
        branch.kind = probe_.order.by_cost ? (2 * branch.kind + (branch.again ? 1 : 0)) % SearchState::history_size
                                           : kind_of(from, position(branch));
        const Score place = probe_.order.per_place * (i - frame.first + 1);
        branch.order = (branch.order * per_preference) + (place != 0 ? place : probe_.history[branch.kind]);
        if (frame.end - frame.first > 1) branch.order += promise(from, branch);
      } else {
        const Score guess = game_.guess(position(branch));
        branch.order += branch.again ? guess : -guess;
      }
    }
  }

  Score promise(const Word* from, const Branch& branch) const {
    const MoveOrder& order = probe_.order;
    Score promise = branch.again ? order.for_again : 0;
    if (order.per_point != 0)
      promise += order.per_point * ((branch.again ? 1 : -1) * lead(position(branch)) - lead(from));
    promise += order.per_reply * branch.replies;
    return smaller(larger(promise, -per_preference), per_preference);
  }

  /// Moves are of one kind if they flip the same bits: the same piece on the same cell, say.
  unsigned kind_of(const Word* from, const Word* to) const {
    Word flipped = 0;
    for (Size i = 0; i < game_.state_words(); ++i) flipped ^= from[i] ^ to[i];
    const Points::Field& points = probe_.points.fields[0];
    if (has_points()) flipped ^= (from[points.word] ^ to[points.word]) & points.mask;
    return static_cast<unsigned>((TranspositionTable::hash_of(&flipped, 1) >> 32) % SearchState::history_size);
  }

  void ascend(const Frame& frame) {
    Branch& branch = probe_.branches[frame.self];
    branch.known = frame.known;
    if (!settles(frame.known, frame.window)) branch.known.high = smaller(frame.known.high, frame.best_high);
    const Size cost = probe_.positions - frame.opened;
    if (--probe_.depth < SearchState::most_gauged) {
      int& effort = probe_.efforts[probe_.depth];
      effort += static_cast<int>(cost < 4096 ? cost : 4096) - ((first_effort + effort) >> 8);
    }
    Frame& parent = probe_.frames[probe_.depth - 1];
    if (parent.tabled) store(branch, cost);
    if (parent.shared) set_claim(branch, 0);
    absorb(parent, branch);
    // What cuts off in the last few plies says little about the rest.
    const bool is_telling = cost > static_cast<Size>(probe_.order.least_effort / 256);
    if (GameAdapter::learns() && is_telling && settles(parent.known, parent.window)) learn(parent);
    ++parent.next;
  }

  void store(const Branch& branch, Size cost) {
    const auto work = static_cast<unsigned>(64 - __builtin_clzll(cost));
    const Bounds kept = game_.scored() ? increased(branch.known, -lead(position(branch))) : branch.known;
    probe_.table.store(branch.hash, key(branch), game_.key_words(),
                       {kept, {(work < 31 ? work : 31) & 31, probe_.number & 15, 1}});
    ++probe_.stores;
  }

  /// The branch at `next` has cut off: it gains what those before it lose, and older merit fades.
  void learn(const Frame& frame) const {
    const auto add = [&](const Branch& branch, Score amount) {
      int& merit = probe_.history[branch.kind];
      merit += static_cast<int>(amount - (merit * larger(amount, -amount) / most_merit));
    };
    for (unsigned i = frame.first; i != frame.next; ++i) add(probe_.branches[i], -64);
    add(probe_.branches[frame.next], 64 * smaller(frame.next - frame.first, most_ordered));
  }

  /// After a pause, whatever is still on the path is large: claims it, and leaves what another thread has settled.
  void catch_up() {
    for (Size depth = 1; depth < probe_.depth && depth < most_shared_depth; ++depth) {
      if (!probe_.frames[depth - 1].tabled) return;
      Frame& frame = probe_.frames[depth];
      const Branch& branch = probe_.branches[frame.self];
      probe_.frames[depth - 1].shared = true;
      if (!is_claimed(branch)) set_claim(branch, branch.hash);
      const Bounds known = intersect(frame.known, find(branch).bounds);
      if (!settles(known, frame.window)) continue;
      frame.known = known;
      while (probe_.depth > depth + 1) set_claim(probe_.branches[probe_.frames[--probe_.depth].self], 0);
    }
  }

  const GameAdapter& game_;
  SearchState& probe_;
};

template <class Model>
Pause advance_probe(const Model& model, SearchState& probe) {
  const GameAdapter<Model> game(model);
  return NullWindowSearch(game, probe).advance();
}

}  // namespace ramify::detail
