#include "table/with_chance.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "scale/table/fill.hpp"
#include "scale/table/writer.hpp"

namespace ramify::table {
namespace {

using chance::Worth;

Word parts_of(const rules::Program& program) { return program.is_game() ? 2 : 1; }

Value part_of(const Worth& worth, Word part) {
  if (part == 1) return {std::bit_cast<Score>(worth.win), std::bit_cast<Word>(worth.draw)};
  return {std::bit_cast<Score>(worth.value), (Word{worth.order} << 32) | std::bit_cast<std::uint32_t>(worth.error)};
}

void set_part(Worth& worth, Word part, const Value& value) {
  if (part == 1) {
    worth.win = std::bit_cast<double>(value.score);
    worth.draw = std::bit_cast<double>(value.plies);
    return;
  }
  worth.value = std::bit_cast<double>(value.score);
  worth.error = std::bit_cast<float>(static_cast<std::uint32_t>(value.plies));
  worth.order = static_cast<std::uint32_t>(value.plies >> 32);
}

/// Visits what the solver holds in the order of the codes. Of positions that share one, the first solved stands for
/// all.
chance::Census for_each_code(const chance::Solver& solver, const Coding& coding, Meter& meter,
                             const std::function<void(const Word*, const Worth&)>& visit) {
  const std::size_t words = coding.words();
  detail::Buffer<Word> codes(meter, solver.store().size() * words);
  detail::Buffer<Worth> worths(meter);
  solver.store().for_each([&](const Word* key, const Worth& worth) {
    coding.encode(key, 1, &codes[worths.size() * words]);
    worths.push_back(worth);
  });
  const auto compare = [&](std::size_t a, std::size_t b) {
    const Word* const one = &codes[a * words];
    const Word* const other = &codes[b * words];
    return std::lexicographical_compare_three_way(one, one + words, other, other + words);
  };
  const detail::Buffer<std::uint32_t> places(meter, worths.size());
  std::iota(places.begin(), places.end(), 0U);
  std::ranges::sort(places, [&](std::size_t a, std::size_t b) {
    const auto order = compare(a, b);
    return std::is_eq(order) ? worths[a].order < worths[b].order : std::is_lt(order);
  });
  chance::Census census;
  census.finite = !solver.met_loop();
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i % 4096 == 0) meter.poll();
    if (i > 0 && std::is_eq(compare(places[i - 1], places[i]))) continue;
    const Word* const code = &codes[places[i] * words];
    visit(code, worths[places[i]]);
    census.add(worths[places[i]], chance::side_of(solver.program(), coding.decode(code)));
  }
  return census;
}

}  // namespace

Worth worth_in(Table& table, const Key& position) {
  Worth worth;
  for (Word part = 0; part < parts_of(*table.subject().program); ++part)
    set_part(worth, part, table.record(position, part));
  return worth;
}

ChanceTally build_with_chance(const Task& task, const std::string& notation, const std::filesystem::path& path,
                              Meter& meter, Result& result) {
  try_path(path);
  chance::Solver solver(task, meter, chance::Solver::Reach::whole);
  solver.describe(result);
  const Worth start = solver.worth(task.start);
  const Symmetries symmetries = solver.space().traits().folds ? hinted_symmetries(*task.program) : Symmetries{};
  const Subject subject{task.program, notation, task.start, Coding(task.program->model(), symmetries)};
  AtomicFile file(path);
  std::vector<Word> record(subject.coding.words() + 1);
  Writer writer(file, record.size(), describe(subject), format_version);
  const chance::Census census = for_each_code(solver, subject.coding, meter, [&](const Word* code, const Worth& worth) {
    std::copy_n(code, record.size() - 1, record.begin());
    for (Word& part = record.back() = 0; part < parts_of(*task.program); ++part)
      writer.add(record.data(), part_of(worth, part));
  });
  return {census, start, writer.finish()};
}

ChanceTally verify_with_chance(Table& table, Meter& meter, Result& result) {
  const Subject& subject = table.subject();
  table.describe(result);
  table.file().for_each_block([&](const Block& /*block*/) { meter.poll(); });
  const bool folds = !subject.assumes().empty();
  chance::Solver solver({subject.program, subject.start, {}, folds}, meter, chance::Solver::Reach::whole);
  solver.worth(subject.start);
  const chance::Census census = for_each_code(solver, subject.coding, meter, [&](const Word* code, const Worth& worth) {
    const Key position = subject.coding.decode(code);
    const auto refuse = [&](const std::string& why) {
      table.file().refuse_damaged(why + subject.program->spell(position));
    };
    if (!table.find(position)) refuse("it lacks the position ");
    const Worth held = worth_in(table, position);
    const auto agrees = [&](double Worth::* figure) {
      return std::abs((held.*figure) - (worth.*figure)) <= 4.0 * worth.error;
    };
    // Which of two equal moves comes first may differ between images, and with it the chance of a draw.
    const bool same_kind = subject.program->is_game() ? folds || (agrees(&Worth::win) && agrees(&Worth::draw))
                                                      : held.is_certain() == worth.is_certain();
    if (!same_kind || !agrees(&Worth::value)) refuse("its rules give another value to ");
  });
  if (census.positions() * parts_of(*subject.program) != table.file().records())
    table.file().refuse_damaged("it holds positions that its rules do not reach");
  return {census, worth_in(table, subject.start), table.file().bytes()};
}

}  // namespace ramify::table
