#include "api/games.hpp"

#include <chrono>
#include <filesystem>

#include "api/scale.hpp"
#include "plan/game.hpp"
#include "scale/folder.hpp"
#include "support/atomic_file.hpp"
#include "table/proof_file.hpp"

namespace ramify::api {
namespace {

/// A game's checkpoint has no runs, only the saved entries.
class TableInFolder final : public detail::SavedTable {
 public:
  TableInFolder(const Instance& task, const std::string& path, const Meter& meter)
      : folder_(job_of(task, path)), meter_(meter), last_(folder_.claim()) {
    if (last_) usage.resumed_at = 0;
  }

  std::vector<detail::Word> load(std::string_view name) override {
    if (!last_) return {};
    detail::Unpacker in(last_->backward);
    return in.text() == name ? in.words() : detail::Words{};
  }

  bool is_due() const override { return meter_.seconds() > due_; }

  void save(std::string_view name, std::span<const detail::Word> entries) override {
    const double began = meter_.seconds();
    last_.emplace().backward = detail::Packer().text(name).words(entries).packed();
    folder_.commit(*last_);
    usage.disk_bytes = std::max<std::uint64_t>(usage.disk_bytes, entries.size_bytes());
    usage.written_bytes += entries.size_bytes();
    // Saving takes at most a twentieth of the time.
    due_ = meter_.seconds() + std::max(1.0, 20 * (meter_.seconds() - began));
  }

  scale::Usage usage;

 private:
  /// The folder holds the table's entries, so a change to what its keys mean needs a new format and a migration.
  static detail::Job job_of(const Instance& task, const std::string& path) {
    if (path.empty()) throw InputError("--work needs the name of a folder");
    detail::Packer identity;
    identity.text("solve a game, format 1").text(task.program->source().text).words(task.start);
    identity.number(task.hints).number(task.options.weak);
    for (const rules::Setting& setting : task.program->settings()) identity.text(setting.value);
    return {path, "solve " + task.title(), std::string(detail::bytes_of(identity.packed()))};
  }

  detail::WorkFolder folder_;
  const Meter& meter_;
  std::optional<detail::Checkpoint> last_;
  double due_ = 1;
};

/// Before any work is done.
void check_proof_path(const Instance& problem, const std::string& path) {
  if (path.empty() || path == "-") throw InputError("--proof needs the name of a file");
  const bool listed = std::ranges::count(model_names(), problem.model) > 0;
  std::error_code ignored;
  if ((!listed && std::filesystem::equivalent(problem.model, path, ignored)) ||
      (problem.table && std::filesystem::equivalent(problem.table->path, path, ignored))) {
    throw InputError("the proof would replace " + path + ", which it is made from; give --proof another name");
  }
  const AtomicFile trial(path);
}

ProofFile save_proof(const Instance& task, detail::GameSolver& solver, const std::string& path, Meter& meter) {
  proof::Extent extent;
  proof::Proof found;
  try {
    found = proof::prove(task, solver, meter, extent);
  } catch (const detail::GameLoops&) {
    Instance strong = task;
    strong.options.weak = false;
    strong.options.algorithm = Algorithm::retrograde;
    Stats unused;
    found = proof::prove(strong, *game_solver(strong, meter, unused), meter, extent = {});
  }
  return {path, table::write_proof(path, task, found), extent.positions};
}

GameAnswer search_game(Answer& answer, const Instance& task, const Request& request, Meter& meter) {
  const GameQuestion question{request.each, request.line};
  if (!task.table && !request.work && !request.proof) return task.solver->solve_game(task, question, meter);
  GameAnswer found;
  std::optional<TableInFolder> saved;
  if (request.work) saved.emplace(task, *request.work, meter);
  detail::run_metered(found, meter, [&] {
    const auto solver = task.subject().open_solver(task, meter, found.stats);
    if (saved) solver->resume(*saved);
    consult(*solver, task, question, meter, found);
    solver->save();
    if (request.proof && found.status == Status::solved)
      answer.proof = save_proof(task, *solver, *request.proof, meter);
  });
  answer.on_disk = saved.has_value();
  if (saved) answer.usage = saved->usage;
  return found;
}

}  // namespace

void solve_game(Answer& answer, const Request& request) {
  const Instance& problem = answer.problem.instance();
  if (request.work && problem.table) throw InputError("--work cannot be used: the table has the answer");
  if (request.work && request.algorithm != Algorithm::automatic && request.algorithm != Algorithm::alphabeta) {
    throw InputError("--work cannot be used: " + std::string(name_of(request.algorithm)) +
                     " runs in memory; `table build` takes a whole game to disk and to ranks");
  }
  Request in_memory = request;
  in_memory.work.reset();
  if (!works_alone(answer, in_memory, "a game is solved in memory; `table build` takes one to disk and to ranks"))
    return;
  if (request.proof) check_proof_path(problem, *request.proof);
  run(answer, request, [&](const Instance& task, Meter& meter) {
    const GameAnswer found = search_game(answer, task, request, meter);
    take_over(answer, found);
    if (found.status != Status::solved) return;
    answer.value = found.value;
    answer.has_distances = found.has_distances;
    answer.best = found.best;
    if (request.each) answer.moves.emplace();
    for (const ValuedLabel& rated : found.moves) answer.moves->push_back({rated.move, rated.value});
    if (request.line) answer.play.emplace(task.start);
    for (const rules::LegalMove& move : found.line) answer.play->push_back({move.label, move.next, move.cost});
  });
  if (request.work && answer.status == Status::stopped)
    answer.advice = "The same command goes on from what was proved.";
}

ProofInfo verify_proof(const Problem& problem, const std::string& path, const Request& request) {
  ProofInfo info(problem);
  run(info, request, [&](const Instance& task, Meter& meter) {
    const table::StoredProof stored = table::read_proof(path, task);
    detail::run_metered(info, meter, [&] {
      try {
        const proof::Extent extent = proof::verify(task, stored, meter);
        info.proof = {path, stored.bytes, extent.positions};
        info.value = {stored.score, extent.plies};
        info.status = Status::solved;
      } catch (const detail::GameLoops& loops) {
        throw InputError(loops.what());
      }
    });
  });
  return info;
}

}  // namespace ramify::api
