// Tells apart models whose source is not known.
#include <exception>
#include <ramify/scale/job.hpp>

#include "scale/file.hpp"
#include "scale/words.hpp"

namespace ramify::detail {

std::string sample_rules(const Space& space) {
  constexpr std::size_t steps = 1000;
  Packer met;
  Children children(space);
  Key key = space.start();
  try {
    for (Word step = 0; step < steps; ++step) {
      const Facts facts = space.facts(key.data(), ask_ending | ask_dead | ask_progress);
      met.words(space.folded(key)).number(facts.over).number(facts.dead).number(facts.progress);
      children.expand(key.data(), facts.over || facts.dead ? 0 : 1, Listing::declared);
      for (std::size_t i = 0; i < children.size(); ++i) met.words(children.copy(i)).number(children.edge(i).cost);
      met = Packer().text(digest(bytes_of(met.packed())));
      key = children.size() == 0 ? space.start() : children.copy(step * 2654435761 / 1024 % children.size());
    }
  } catch (const std::exception& fault) {
    met.text(fault.what());  // The search reports it, if it comes this way.
  }
  return digest(bytes_of(met.packed()));
}

}  // namespace ramify::detail
