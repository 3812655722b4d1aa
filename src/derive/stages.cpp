// Pieces that are home stay frozen. When that leaves the next one no way in, the nearest of them are thawed, and
// searched for together with it.
#include <algorithm>
#include <functional>
#include <limits>
#include <ramify/store/key_index.hpp>

#include "derive/slot_graph.hpp"

namespace ramify::derive {
namespace {

using detail::Id;

/// A greedy search whose keys hold the blank's slot, then that of each piece in play.
class Stage {
 public:
  /// The first piece is the one to bring home. The blank never enters a frozen slot.
  Stage(const SlotGraph& graph, std::span<const Piece> pieces, const std::vector<bool>& frozen, Meter& meter)
      : graph_(graph),
        pieces_(pieces),
        frozen_(frozen),
        words_((pieces.size() + 8) / 8),
        ticker_(meter),
        index_(meter, words_),
        parents_(meter),
        open_(meter) {}

  /// The slots that the blank visits. None if there is no way, or none among so many positions.
  std::optional<std::vector<Slot>> run(Slot blank, std::size_t most_positions) {
    Key key(words_);
    bytes(key.data())[0] = blank;
    for (std::size_t i = 0; i < pieces_.size(); ++i) bytes(key.data())[i + 1] = pieces_[i].at.slot;
    reach(key, 0, 0);
    while (!open_.empty() && index_.size() < most_positions) {
      ticker_.tick();
      std::ranges::pop_heap(open_, std::greater());
      const Open best = open_.back();
      open_.pop_back();
      if (way_left(bytes(index_.key(best.id))) == 0) return trail(best.id);
      const Slot from = bytes(index_.key(best.id))[0];
      for (const Slot to : graph_.neighbours(from)) {
        if (frozen_[to]) continue;
        key = index_.copy(best.id);
        std::replace(bytes(key.data()) + 1, bytes(key.data()) + 1 + pieces_.size(), to, from);
        bytes(key.data())[0] = to;
        reach(key, best.id, best.moves + 1);
      }
    }
    return std::nullopt;
  }

 private:
  struct Open {
    unsigned urgency;
    Id id;
    unsigned moves;

    friend auto operator<=>(const Open&, const Open&) = default;
  };

  unsigned way_left(const Slot* slots) const {
    unsigned total = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) total += graph_.distance(slots[i + 1], pieces_[i].homes[0].slot);
    return total;
  }

  void reach(const Key& key, Id parent, unsigned moves) {
    const auto [id, fresh] = index_.insert(key.data());
    if (!fresh) return;
    const Slot* const slots = bytes(key.data());
    parents_.push_back(parent);
    // A step of a piece must be worth more than the five moves that the blank may need to get round it.
    open_.push_back({moves + (8 * way_left(slots)) + graph_.distance(slots[0], slots[1]), id, moves});
    std::ranges::push_heap(open_, std::greater());
  }

  std::vector<Slot> trail(Id id) const {
    std::vector<Slot> slots;
    for (; id != 0; id = parents_[id]) slots.push_back(bytes(index_.key(id))[0]);
    std::ranges::reverse(slots);
    return slots;
  }

  const SlotGraph& graph_;
  std::span<const Piece> pieces_;
  const std::vector<bool>& frozen_;
  std::size_t words_;
  detail::Ticker ticker_;
  detail::KeyIndex index_;
  Buffer<Id> parents_;
  Buffer<Open> open_;
};

/// Brings the last of the pieces home, and leaves the others there.
std::optional<std::vector<Slot>> bring_home(const SlotGraph& graph, std::span<const Piece> placed, Slot blank,
                                            Meter& meter) {
  std::vector<Piece> nearest(placed.rbegin(), placed.rend());
  const Slot home = nearest[0].homes[0].slot;
  std::ranges::stable_sort(nearest, {}, [&](const Piece& piece) { return graph.distance(home, piece.homes[0].slot); });
  std::vector<bool> frozen(graph.slots());
  for (const Piece& piece : nearest) frozen[piece.homes[0].slot] = true;
  for (std::size_t count = 1; count <= nearest.size(); ++count) {
    frozen[nearest[count - 1].homes[0].slot] = false;
    const std::size_t most = count == nearest.size() ? std::numeric_limits<std::size_t>::max()
                                                     : count * count * (graph.slots() * graph.slots() + 50'000);
    if (auto trail = Stage(graph, std::span(nearest).first(count), frozen, meter).run(blank, most)) return trail;
  }
  return std::nullopt;
}

/// The graph is peeled from the outside in, toward the blank's home. A dead end could trap a piece that is needed
/// elsewhere, so the slot with the fewest open neighbours comes first.
void put_in_order(const SlotGraph& graph, std::span<Piece> pieces, Slot last) {
  std::vector<bool> filled(graph.slots());
  const auto rank = [&](const Piece& piece) {
    const Slot home = piece.homes[0].slot;
    const auto open = std::ranges::count_if(graph.neighbours(home), [&](Slot next) { return !filled[next]; });
    return std::pair(open, SlotGraph::far - graph.distance(home, last));
  };
  for (; !pieces.empty(); pieces = pieces.subspan(1)) {
    std::swap(pieces[0], *std::ranges::min_element(pieces, {}, rank));
    filled[pieces[0].homes[0].slot] = true;
  }
}

}  // namespace

std::optional<std::vector<unsigned>> solve_in_stages(const SlotGraph& graph, std::vector<Piece> pieces,
                                                     const Piece& blank, Meter& meter) {
  put_in_order(graph, pieces, blank.homes[0].slot);
  std::vector<Slot> walk{blank.at.slot};
  for (std::size_t count = 1; count <= pieces.size(); ++count) {
    const auto trail = bring_home(graph, std::span(pieces).first(count), walk.back(), meter);
    if (!trail) return std::nullopt;
    for (const Slot to : *trail) {
      std::ranges::find(pieces, Place{to}, &Piece::at)->at.slot = walk.back();
      if (walk.size() > 1 && walk[walk.size() - 2] == to) {
        walk.pop_back();
      } else {
        walk.push_back(to);
      }
    }
  }
  std::vector<unsigned> moves;
  for (std::size_t i = 1; i < walk.size(); ++i)
    moves.push_back(graph.arcs()[graph.arc_between(walk[i - 1], walk[i])].move);
  return moves;
}

}  // namespace ramify::derive
