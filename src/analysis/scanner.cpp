#include "analysis/scanner.hpp"

#include <algorithm>
#include <ramify/model/parallel.hpp>

namespace ramify::analysis {

std::span<const Facts> SuccessorBatch::endings() {
  facts_.resize(size());
  space_.evaluate(keys_.data(), size(), detail::ask_ending, facts_.data());
  return facts_;
}

std::span<const Id> SuccessorBatch::locate(const StateIndex& atlas) {
  ids_.resize(std::max(ids_.size(), children_.size()));
  atlas.locate(children_.key(0), children_.size(), ids_.data());
  return {ids_.data(), children_.size()};
}

void Scanner::scan(Keys keys, const std::function<void(SuccessorBatch&)>& visit, const Wanted& wanted) {
  const std::size_t words = space_.words();
  const auto work = [&](unsigned thread, std::size_t next, std::size_t end) {
    if (!broods_[thread]) broods_[thread] = std::make_unique<SuccessorBatch>(space_, thread);
    for (SuccessorBatch& brood = *broods_[thread]; next < end; meter_.poll()) {
      brood.places_.clear();
      for (const std::size_t most = brood.batch_.next(end - next); next < end && brood.size() < most; ++next) {
        if (!wanted || wanted(next)) brood.places_.push_back(next);
      }
      brood.keys_.resize(brood.size() * words);
      detail::with_width(words, [&](auto width) {
        for (std::size_t i = 0; i < brood.size(); ++i) {
          detail::copy_key(&keys[brood.places_[i] * width], &brood.keys_[i * width], width);
        }
      });
      if (brood.size() == 0) continue;
      brood.children_.expand(brood.keys_.data(), brood.size(), detail::Listing::folded);
      brood.batch_.record(brood.size(), brood.children_.size());
      visit(brood);
    }
  };
  detail::parallel_for(meter_.threads(), keys.size() / words, 2048, work);
}

}  // namespace ramify::analysis
