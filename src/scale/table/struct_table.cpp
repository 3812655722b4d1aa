// A C++ struct's table. It cannot hold the rules, so it is held to them when it is opened.
#include <algorithm>
#include <ramify/scale/table.hpp>
#include <string>

#include "scale/cluster.hpp"
#include "scale/table/due.hpp"
#include "scale/table/fill.hpp"
#include "scale/table/reader.hpp"
#include "support/errors.hpp"

namespace ramify::detail {
namespace {

/// All that the meaning of the codes and the values rests on, beside the rules.
std::string layout_of(const Traits& traits) {
  const std::string kind = traits.scored ? "scored game" : "game";
  return (traits.game ? kind : "puzzle") + ", words " + std::to_string(traits.words) +
         (traits.folds ? ", canonical" : "");
}

}  // namespace

scale::Measured<scale::TableFile> build_struct_table(const Space& space, const std::string& path,
                                                     const std::string& name, Meter& meter, const Job& job) {
  const table::Contents contents{
      {{"writer", "ramify " RAMIFY_VERSION}, {"struct", name}, {"layout", layout_of(space.traits())}},
      space.folded(space.start()),
      [&](const Word* keys, std::size_t count, Word* codes) { std::copy_n(keys, count * space.words(), codes); }};
  Cluster& cluster = Cluster::world();
  scale::Measured<table::Tally> tally;
  if (job.folder.empty() && cluster.size() == 1) {
    table::try_path(path);
    tally.stats.algorithm = Algorithm::retrograde;
    run_metered(tally, meter, [&] { table::fill(path, contents, Retrograde(space, meter), meter, tally); });
  } else {
    tally = table::fill_at_scale(path, contents, space, meter, job);
  }
  if (space.traits().folds) tally.assumes = {"symmetry"};
  Words sizes{tally.status == Status::solved ? tally.records() : 0, tally.bytes};
  cluster.together([&] { sizes = cluster.meet(sizes).front(); });
  return {{static_cast<const Result&>(tally), sizes[0], sizes[1]}, tally.usage};
}

StructTable::StructTable(const Space& space, const std::string& path, const std::string& name)
    : space_(space), file_(std::make_unique<table::Reader>(path)) {
  const auto require_field = [&](const std::string& field, const std::string& wanted) {
    const std::vector<std::string> found = table::all_texts(file_->description(), field);
    if (found.empty()) throw InputError(path + " is not the table of a C++ struct; `ramify table query` reads it");
    if (found.front() == wanted) return;
    throw InputError(path + " was built for '" + found.front() + "', and not for '" + wanted + "'");
  };
  require_field("struct", name);
  require_field("layout", layout_of(space.traits()));
  if (file_->code_words() != space.words()) file_->refuse_damaged("its codes do not fit its layout");
  if (!agrees_with_moves()) {
    throw InputError(path + " was built for other rules, or from a start that cannot reach this model's");
  }
}

StructTable::~StructTable() = default;

std::optional<Value> StructTable::find(const Key& position) { return file_->find(space_.folded(position).data()); }

/// Along one fixed play from the start.
bool StructTable::agrees_with_moves() {
  constexpr std::size_t steps = 16;
  Children children(space_);
  Key key = space_.start();
  for (std::size_t step = 0; step < steps; ++step) {
    children.expand(key.data(), 1, Listing::declared);
    bool complete = true;
    const Value due = table::due_value(space_, key.data(), children, 0, [&](std::size_t child) {
      const std::optional<Value> value = find(children.copy(child));
      complete = complete && value;
      return value.value_or(Value{});
    });
    if (!complete || find(key) != due) return false;
    if (children.size() == 0) break;
    key = children.copy(step % children.size());
  }
  return true;
}

}  // namespace ramify::detail
