#include "scale/supervise.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace ramify::detail {
namespace {

/// Changes only if the compiler comes to pack or fold positions another way, and old folders then need a migration.
constexpr const char* key_layout = "0.1.0";

/// What shapes the layers, beside the rules.
Words shape_of(const Space& space) {
  const Traits& traits = space.traits();
  Packer shape;
  shape.words(space.start()).number(traits.folds).number(traits.has_dead).number(traits.has_progress);
  return shape.text(key_layout).packed();
}

/// Turns this rank's figures into those of all.
void add_up(Cluster& cluster, Stats& stats, scale::Usage& usage) {
  const auto sums = {&stats.positions, &usage.disk_bytes, &usage.written_bytes, &usage.sent_bytes};
  Packer own;
  for (std::uint64_t* sum : sums) own.number(std::exchange(*sum, 0));
  for (const Words& note : cluster.meet(own.number(stats.peak_bytes).packed())) {
    Unpacker in(note);
    for (std::uint64_t* sum : sums) *sum += in.number();
    stats.peak_bytes = std::max(stats.peak_bytes, in.number<std::size_t>());
  }
  usage.ranks = cluster.size();
}

}  // namespace

void supervise(const Space& space, Meter& meter, Job job, Result& result, scale::Usage& usage,
               const std::function<void(Cluster&, Ledger*)>& search) {
  Cluster& cluster = Cluster::world();
  job.identity += bytes_of(shape_of(space));
  const std::uint64_t sent_before = cluster.sent_bytes();
  WorkFolder folder(job);
  run_metered(result, meter, [&] {
    cluster.together([&] {
      cluster.require_same(digest(job.identity) + std::to_string(meter.depth_limit()) + ' ' + job.folder,
                           "the ranks were not all given the same rules, parameters and options");
      std::optional<Ledger> ledger;
      if (!job.folder.empty()) usage.resumed_at = ledger.emplace(folder, cluster).resumed_at();
      search(cluster, ledger ? &*ledger : nullptr);
    });
  });
  usage.sent_bytes = cluster.sent_bytes() - sent_before;
  usage.disk_bytes = folder.peak_bytes();
  usage.written_bytes = folder.written_bytes();
  cluster.together([&] { add_up(cluster, result.stats, usage); });
}

}  // namespace ramify::detail
