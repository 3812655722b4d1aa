// A program as the searches take it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <vector>

#include "rules/program.hpp"

namespace ramify::backend {

enum class Folding : std::uint8_t {
  none,
  all,      ///< Under every symmetry that the hints give.
  weighed,  ///< Under those that keep the start in place, with `Space::weigh` restoring true counts.
};

enum class Engine : std::uint8_t {
  automatic,  ///< Starts on the VM, and turns to native code once the work has proved large enough.
  interpreter,
  native,  ///< Throws `MachineError` if the rules cannot be compiled.
  vm,
};

struct SpaceOptions {
  bool hints = true;
  Folding folding = Folding::all;
  Engine engine = Engine::automatic;
  bool chance = false;  ///< The search knows that a child may be an outcome. Others are refused rules that roll.
};

/// The program and the meter must outlive the space.
std::unique_ptr<detail::Space> open_space(const rules::Program& program, const detail::Key& start, detail::Meter& meter,
                                          const SpaceOptions& options = {});

/// The same for a model that is no program's, without hints. It has no start.
std::unique_ptr<detail::Space> open_space(const rules::Model& model, detail::Meter& meter, Engine engine);

/// How many steps of the VM it takes to expand the start of a space from `open_space`: a measure of time that does not
/// vary.
std::uint64_t steps_to_expand(const detail::Space& space);

/// Runs `search` on a space with the same positions in shorter keys, if the rules and the start allow any, and else on
/// `space` itself, which must come from `open_space`. It may start the search again. The keys that the search leaves in
/// `path` become the program's own.
void search_compactly(const detail::Space& space, std::vector<detail::Key>& path,
                      const std::function<void(const detail::Space&)>& search);

}  // namespace ramify::backend
