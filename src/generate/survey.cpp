#include "generate/survey.hpp"

#include <numeric>

namespace ramify::generation {

using detail::Id;

Survey::Survey(const detail::Space& space, detail::Meter& meter, std::size_t most_positions)
    : index_(meter, space.words()) {
  const detail::Questions asked = detail::ask_ending | (space.traits().has_dead ? detail::ask_dead : 0);
  std::vector<Arc> arcs;
  std::vector<detail::Facts> facts;
  detail::Children children(space);
  detail::BatchSize batch;
  index_.insert(space.start().data());
  for (std::size_t done = 0; done < index_.size(); done += facts.size()) {
    if (index_.size() > most_positions) return;
    facts.resize(batch.next(index_.size() - done));
    space.evaluate(index_.key(done), facts.size(), asked, facts.data());
    children.expand(index_.key(done), facts.size(), detail::Listing::declared);
    batch.record(facts.size(), children.size());
    meter.visit(facts.size());
    for (std::size_t child = 0; child < children.size(); ++child) index_.prefetch(children.key(child));
    for (std::size_t parent = 0; parent < facts.size(); ++parent) {
      const auto from = static_cast<Id>(done + parent);
      if (facts[parent].over) starts_.push_back({from, 0, true});
      if (space.traits().has_dead && facts[parent].dead) continue;
      for (std::size_t child = children.begin_of(parent); child < children.end_of(parent); ++child)
        arcs.push_back({from, index_.insert(children.key(child)).first});
    }
  }
  is_complete_ = true;
  if (!starts_.empty()) go_back(arcs);
}

/// Breadth first from the goals, over the arcs sorted by where they end.
void Survey::go_back(const std::vector<Arc>& arcs) {
  std::vector<Id> begins(size() + 1);
  for (const Arc arc : arcs) ++begins[arc.to];
  std::partial_sum(begins.begin(), begins.end(), begins.begin());
  std::vector<Id> sources(arcs.size());
  for (const Arc arc : arcs) sources[--begins[arc.to]] = arc.from;

  constexpr Id unseen = UINT32_MAX;
  std::vector<Id> places(size(), unseen);
  for (Id place = 0; place < starts_.size(); ++place) places[starts_[place].id] = place;
  for (std::size_t next = 0; next < starts_.size(); ++next) {
    const Start nearer = starts_[next];
    for (Id arc = begins[nearer.id]; arc < begins[nearer.id + 1]; ++arc) {
      Id& place = places[sources[arc]];
      if (place == unseen) {
        place = static_cast<Id>(starts_.size());
        starts_.push_back({sources[arc], nearer.length + 1, nearer.is_unique});
      } else if (starts_[place].length == nearer.length + 1) {
        starts_[place].is_unique = false;
      }
    }
  }
}

}  // namespace ramify::generation
