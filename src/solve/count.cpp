#include "solve/count.hpp"

#include <ramify/puzzle/count.hpp>

namespace ramify {

Census count_positions(const Task& task, Meter& meter) {
  return detail::count_positions(*task.space(meter, task.options.fold ? rules::Folding::all : rules::Folding::weighed),
                                 meter);
}

}  // namespace ramify
