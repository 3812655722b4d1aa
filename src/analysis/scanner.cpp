#include "analysis/scanner.hpp"

#include <algorithm>
#include <ramify/model/parallel.hpp>

namespace ramify::analysis {

std::span<const Facts> SuccessorBatch::endings() {
  facts_.resize(size());
  space_.evaluate(keys_.data(), size(), detail::ask_ending, facts_.data());
  return facts_;
}

std::span<const Id> SuccessorBatch::locate(const StateIndex& index) {
  ids_.resize(std::max(ids_.size(), children_.size()));
  index.locate(children_.key(0), children_.size(), ids_.data());
  return {ids_.data(), children_.size()};
}

void Scanner::scan(Keys keys, const std::function<void(SuccessorBatch&)>& visit, const Wanted& wanted) {
  const std::size_t words = space_.words();
  const auto work = [&](unsigned thread, std::size_t next, std::size_t end) {
    if (!batches_[thread]) batches_[thread] = std::make_unique<SuccessorBatch>(space_, thread);
    for (SuccessorBatch& batch = *batches_[thread]; next < end; meter_.poll()) {
      batch.places_.clear();
      for (const std::size_t most = batch.size_.next(end - next); next < end && batch.size() < most; ++next) {
        if (!wanted || wanted(next)) batch.places_.push_back(next);
      }
      batch.keys_.resize(batch.size() * words);
      detail::with_width(words, [&](auto width) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
          detail::copy_key(&keys[batch.places_[i] * width], &batch.keys_[i * width], width);
        }
      });
      if (batch.size() == 0) continue;
      batch.children_.expand(batch.keys_.data(), batch.size(), detail::Listing::folded);
      batch.size_.record(batch.size(), batch.children_.size());
      visit(batch);
    }
  };
  detail::parallel_for(meter_.threads(), keys.size() / words, 2048, work);
}

}  // namespace ramify::analysis
