#include "table/build_at_scale.hpp"

#include <algorithm>
#include <optional>

#include "scale/values.hpp"
#include "table/build.hpp"
#include "table/subject.hpp"
#include "table/writer.hpp"

namespace ramify::table {

scale::Measured<Tally> build_at_scale(const Task& task, const std::string& notation, const std::filesystem::path& path,
                                      Meter& meter, const detail::Job& job) {
  // A bad path must cost no work, and a kill must leave no draft behind, so the file is tried now and made last.
  require_file_path(path);
  if (scale::rank() == 0) const AtomicFile trial(path);
  const auto space = task.space(meter);
  const Symmetries symmetries = space->traits().folds ? hinted_symmetries(*task.program) : Symmetries{};
  const Subject subject{task.program, notation, task.start, Coding(task.program->model(), symmetries)};
  const std::vector<Word> start = subject.coding.code(task.start);

  scale::Measured<Tally> tally;
  std::optional<AtomicFile> file;
  std::optional<Writer> writer;
  const auto encode = [&](const Word* keys, std::size_t count, Word* codes) {
    check_folding(*space, keys, subject.coding);
    subject.coding.encode(keys, count, codes);
  };
  const auto add = [&](const Word* code, const Value& value) {
    if (!writer) writer.emplace(file.emplace(path), start.size(), describe(subject));
    writer->add(code, value);
    tally.add(value);
    if (std::equal(start.begin(), start.end(), code)) tally.start = value;
  };
  const auto result = detail::list_values_at_scale(*space, meter, job, {start.size(), encode, add});
  static_cast<Result&>(tally) = static_cast<const Result&>(result);
  tally.usage = result.usage;
  tally.assumes = subject.assumes();
  if (writer && tally.status == Status::solved) tally.bytes = writer->finish();
  return tally;
}

}  // namespace ramify::table
