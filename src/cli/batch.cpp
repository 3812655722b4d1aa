#include "cli/batch.hpp"

#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <ramify/model/parallel.hpp>
#include <shared_mutex>
#include <utility>

#include "cli/monitor.hpp"
#include "cli/scale.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// The first row is left alone for so long, so that it builds, on all threads, the tables that all rows use.
constexpr std::chrono::milliseconds head_start(50);

/// Ranks must meet the rows in one order. A proof by IDA* uses every thread, and sizes its tables by the memory.
bool takes_turns(const Arguments& arguments) {
  return wants_scale(arguments) || arguments.has("--shortest") ||
         read_options(arguments).algorithm == Algorithm::idastar;
}

class BatchRunner {
 public:
  BatchRunner(const Batch& batch, const Loader& loader, const Arguments& arguments, const Answer& answer,
              const Deliver& deliver)
      : batch_(batch),
        answer_(answer),
        deliver_(deliver),
        whole_(read_options(arguments).budget),
        budget_(whole_.budget()),
        loaders_(takes_turns(arguments) ? 1 : std::min<std::size_t>(budget_.threads, batch.size()), loader),
        unfinished_(batch.size()) {}

  void run() {
    // Without it, a signal between two searches would end the program and lose the rows that are done.
    whole_.set_activity("done so far");
    const Monitor monitor(whole_);
    const auto workers = static_cast<unsigned>(loaders_.size());
    detail::parallel_for(workers, batch_.size(), 1, [this](unsigned worker, std::size_t row, std::size_t /*end*/) {
      if (row > 0 && row < loaders_.size()) wait_for_first();
      if (!budget_.stop.stop_requested()) hand_in(row, answer_row(loaders_[worker], row));
    });
    // An interruption may have left a gap.
    for (auto& [row, report] : waiting_) deliver_(batch_[row], report);
  }

 private:
  void wait_for_first() {
    std::unique_lock lock(output_);
    delivered_.wait_for(lock, head_start, [this] { return next_ > 0; });
  }

  /// One while there are rows to keep every core busy. The last rows get twice an even share, so that a hard one
  /// can take over the cores of those that end before it.
  unsigned threads_for(std::size_t row) const {
    const std::size_t all = budget_.threads;
    return static_cast<unsigned>(
        row == 0 || loaders_.size() == 1 ? all : std::clamp<std::size_t>(2 * all / unfinished_, 1, all));
  }

  /// A row that its share of memory stops runs again alone, so the number of threads changes no answer.
  Report answer_row(Loader& loader, std::size_t row) {
    std::unique_lock turn(turnstile_);
    std::shared_lock share(memory_);
    turn.unlock();
    Report report = attempt(loader, row, threads_for(row), std::max<std::size_t>(1, budget_.memory / loaders_.size()));
    if (loaders_.size() == 1 || !report.out_of_memory) return report;
    share.unlock();
    turn.lock();
    const std::scoped_lock all(memory_);
    return attempt(loader, row, budget_.threads, budget_.memory);
  }

  Report attempt(Loader& loader, std::size_t number, unsigned threads, std::size_t memory) const {
    const Row row = batch_[number];
    try {
      rules::Settings swept;
      if (row.value != nullptr) swept[batch_.parameter] = *row.value;
      Problem problem =
          loader.load(row.level != nullptr ? notation::PositionText(row.level->text) : std::nullopt, swept);
      problem.options.budget.threads = threads;
      problem.options.budget.memory = memory;
      return answer_(problem);
    } catch (...) {
      Report report = report_of_exception();
      if (!report.error.empty()) report.error = place_of(row) + report.error;
      return report;
    }
  }

  std::string place_of(const Row& row) const {
    std::string place;
    if (!batch_.file.empty()) {
      place = fmt::format("{}:{}: error: ", batch_.file, row.level->line);
      if (!row.level->title.empty()) place += fmt::format("in {}: ", quote(row.level->title));
    }
    if (row.value != nullptr) place += fmt::format("with {}={}: ", batch_.parameter, *row.value);
    return place;
  }

  void hand_in(std::size_t row, Report report) {
    --unfinished_;
    whole_.tally(1);
    const std::scoped_lock lock(output_);
    waiting_.emplace(row, std::move(report));
    while (auto ready = waiting_.extract(next_)) deliver_(batch_[next_++], ready.mapped());
    delivered_.notify_all();
  }

  const Batch& batch_;
  const Answer& answer_;
  const Deliver& deliver_;
  Meter whole_;  ///< Counts the rows. It stops none of them.
  const Budget& budget_;
  std::vector<Loader> loaders_;  ///< One for each worker.
  std::atomic<std::size_t> unfinished_;

  std::shared_mutex memory_;
  std::mutex turnstile_;  ///< Keeps new rows out while one waits for all the memory.

  std::mutex output_;  ///< Guards the rest.
  std::condition_variable delivered_;
  std::map<std::size_t, Report> waiting_;
  std::size_t next_ = 0;
};

}  // namespace

void run_batch(const Batch& batch, const Loader& loader, const Arguments& arguments, const Answer& answer,
               const Deliver& deliver) {
  BatchRunner(batch, loader, arguments, answer, deliver).run();
}

}  // namespace ramify::cli
