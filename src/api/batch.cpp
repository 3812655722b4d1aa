#include "api/batch.hpp"

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <ramify/model/parallel.hpp>
#include <shared_mutex>
#include <utility>

#include "api/instance.hpp"
#include "api/scale.hpp"
#include "support/text.hpp"

namespace ramify::api {
namespace {

/// The first row is left alone for so long, so that it builds, on all threads, the tables that all rows use.
constexpr std::chrono::milliseconds head_start(50);
constexpr std::uint64_t most_values = 100'000;

/// Ranks must meet the rows in one order. A proof by IDA* uses every thread, and sizes its tables by the memory.
bool takes_turns(const Request& request) {
  return wants_scale(request) || request.shortest || request.algorithm == Algorithm::idastar;
}

class BatchRunner {
 public:
  BatchRunner(const Rules& rules, const Batch& batch, const Request& request, const AnswerRow& answer)
      : rules_(rules),
        batch_(batch),
        request_(request),
        answer_(answer),
        whole_(request.budget),
        budget_(whole_.budget()),
        workers_(takes_turns(request) ? 1 : std::min<std::size_t>(budget_.threads, batch.size())),
        unfinished_(batch.size()) {}

  void run() {
    whole_.set_activity("done so far");
    const Watched watched(request_.progress, whole_);
    detail::parallel_for(static_cast<unsigned>(workers_), batch_.size(), 1,
                         [this](unsigned /*worker*/, std::size_t row, std::size_t /*end*/) {
                           if (row > 0 && row < workers_) wait_for_first();
                           if (!budget_.stop.stop_requested()) hand_in(row, answer_row(row));
                         });
    // An interruption may have left a gap.
    for (auto& [row, done] : waiting_) done.deliver();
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
    return static_cast<unsigned>(row == 0 || workers_ == 1 ? all
                                                           : std::clamp<std::size_t>(2 * all / unfinished_, 1, all));
  }

  /// A row that its share of memory stops runs again alone, so the number of threads changes no answer.
  RowDone answer_row(std::size_t row) {
    std::unique_lock turn(turnstile_);
    std::shared_lock share(memory_);
    turn.unlock();
    RowDone done = attempt(row, threads_for(row), std::max<std::size_t>(1, budget_.memory / workers_));
    if (workers_ == 1 || !done.out_of_memory) return done;
    share.unlock();
    turn.lock();
    const std::scoped_lock all(memory_);
    return attempt(row, budget_.threads, budget_.memory);
  }

  RowDone attempt(std::size_t number, unsigned threads, std::size_t memory) const {
    const Row row = batch_[number];
    Request share = request_;
    share.budget.threads = threads;
    share.budget.memory = memory;
    const auto bind = [&] {
      Settings swept;
      if (row.value != nullptr) swept[batch_.parameter] = row.value->text;
      return rules_.bind(row.level != nullptr ? notation::PositionText(row.level->text) : std::nullopt, swept,
                         batch_.after);
    };
    return answer_(row, bind, share);
  }

  void hand_in(std::size_t row, RowDone done) {
    --unfinished_;
    whole_.tally(1);
    const std::scoped_lock lock(output_);
    waiting_.emplace(row, std::move(done));
    for (; auto ready = waiting_.extract(next_); ++next_) ready.mapped().deliver();
    delivered_.notify_all();
  }

  const Rules& rules_;
  const Batch& batch_;
  const Request& request_;
  const AnswerRow& answer_;
  Meter whole_;  ///< Counts the rows. It stops none of them.
  const Budget& budget_;
  std::size_t workers_;
  std::atomic<std::size_t> unfinished_;

  std::shared_mutex memory_;
  std::mutex turnstile_;  ///< Keeps new rows out while one waits for all the memory.

  std::mutex output_;  ///< Guards the rest.
  std::condition_variable delivered_;
  std::map<std::size_t, RowDone> waiting_;
  std::size_t next_ = 0;
};

/// The pieces between the commas that no bracket holds.
std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= list.size(); ++at) {
    if (at == list.size() || (list[at] == ',' && depth == 0)) {
      items.push_back(trim(list.substr(begin, at - begin)));
      begin = at + 1;
    } else if (list[at] == '(' || list[at] == '[' || list[at] == '{') {
      ++depth;
    } else if (list[at] == ')' || list[at] == ']' || list[at] == '}') {
      --depth;
    }
  }
  return items;
}

void add_range(std::string_view range, std::vector<std::string>& values) {
  const std::size_t dots = range.find("..");
  const auto low = parse_integer(trim(range.substr(0, dots)));
  const auto high = parse_integer(trim(range.substr(dots + 2)));
  if (!low || !high || *low > *high) {
    throw InputError("--sweep needs a rising range of whole numbers, such as 1..6, not " + quote(range));
  }
  const std::uint64_t steps = static_cast<std::uint64_t>(*high) - static_cast<std::uint64_t>(*low);
  if (steps >= most_values || values.size() + steps >= most_values) {
    throw InputError(fmt::format("--sweep is past the limit of {} values", with_commas(most_values)));
  }
  for (std::uint64_t step = 0; step <= steps; ++step) {
    values.push_back(std::to_string(*low + static_cast<std::int64_t>(step)));
  }
}

}  // namespace

std::string Row::place(const std::string& file) const {
  std::string text;
  if (!file.empty()) {
    text = fmt::format("{}:{}: error: ", file, level->line);
    if (!level->title.empty()) text += fmt::format("in {}: ", quote(level->title));
  }
  return value == nullptr ? text : fmt::format("{}with {}={}: ", text, parameter, value->name);
}

std::vector<std::string> sweep_values(std::string_view list) {
  std::vector<std::string> values;
  for (const std::string_view item : items_of(list)) {
    // The dots of a path or a picture make no range.
    if (item.find("..") == std::string_view::npos || item.find_first_of("@/|#") != std::string_view::npos) {
      values.emplace_back(item);
    } else {
      add_range(item, values);
    }
  }
  return values;
}

void run_batch(const Rules& rules, const Batch& batch, const Request& request, const AnswerRow& answer) {
  BatchRunner(rules, batch, request, answer).run();
}

}  // namespace ramify::api
