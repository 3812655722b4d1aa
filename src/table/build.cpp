#include "table/build.hpp"

#include <stdexcept>

#include "plan/backward.hpp"
#include "scale/table/fill.hpp"
#include "table/subject.hpp"

namespace ramify::table {
namespace {

/// A search folds positions its own way. Called on a sample of them, this guards against a compiler that learns to
/// join positions which the table's symmetries keep apart: the table would lack them.
void check_folding(const detail::Space& space, const Word* key, const Coding& coding) {
  detail::Children children(space);
  children.expand(key, 1, detail::Listing::declared);
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (coding.code(children.copy(i)) != coding.code(space.folded(children.copy(i)))) {
      throw std::logic_error("a table cannot record this symmetry; build it with --no-hints");
    }
  }
}

Subject subject_for(const Task& task, const std::string& notation, const detail::Space& space, bool one_sided) {
  Symmetries symmetries = space.traits().folds ? hinted_symmetries(*task.program) : Symmetries{};
  symmetries.sides = one_sided;
  return {task.program, notation, task.start, Coding(task.program->model(), symmetries)};
}

Contents contents_of(const Subject& subject, const detail::Space& space) {
  return {describe(subject), subject.coding.code(subject.start), [&](const Word* keys, std::size_t count, Word* codes) {
            check_folding(space, keys, subject.coding);
            subject.coding.encode(keys, count, codes);
          }};
}

}  // namespace

Tally build(const Task& task, const std::string& notation, const std::filesystem::path& path, Meter& meter) {
  try_path(path);
  Tally tally;
  tally.stats.algorithm = Algorithm::retrograde;
  detail::run_metered(tally, meter, [&] {
    const auto space = task.space(meter);
    const auto solved = solve_backward(*task.program, *space, meter);
    const Subject subject = subject_for(task, notation, *space, solved->is_one_sided());
    fill(path, contents_of(subject, *space), *solved, meter, tally);
    tally.assumes = subject.assumes();
  });
  return tally;
}

scale::Measured<Tally> build_at_scale(const Task& task, const std::string& notation, const std::filesystem::path& path,
                                      Meter& meter, const detail::Job& job) {
  const auto space = task.space(meter);
  const Subject subject = subject_for(task, notation, *space, false);
  scale::Measured<Tally> tally = fill_at_scale(path, contents_of(subject, *space), *space, meter, job);
  tally.assumes = subject.assumes();
  return tally;
}

}  // namespace ramify::table
