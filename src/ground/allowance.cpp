#include "ground/allowance.hpp"

#include <cstddef>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace ramify::rules {
namespace {

struct Waste {
  std::mutex mutex;
  std::set<std::pair<Analysis, std::size_t>> on_texts;
};

Waste& waste() {
  static Waste all;
  return all;
}

}  // namespace

bool was_wasted(Analysis analysis, const Model& model) {
  const std::scoped_lock lock(waste().mutex);
  return waste().on_texts.contains({analysis, std::hash<std::string>()(model.source.text)});
}

void note_wasted(Analysis analysis, const Model& model) {
  const std::scoped_lock lock(waste().mutex);
  waste().on_texts.emplace(analysis, std::hash<std::string>()(model.source.text));
}

}  // namespace ramify::rules
