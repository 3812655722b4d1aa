// A program as the searches take it.
#pragma once

#include <cstdint>
#include <memory>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>

#include "rules/program.hpp"

namespace ramify::backend {

enum class Folding : std::uint8_t {
  none,
  all,      ///< Under every symmetry that the hints give.
  weighed,  ///< Under those that keep the start in place, with `Space::weigh` restoring true counts.
};

enum class Engine : std::uint8_t {
  automatic,  ///< Interprets, and turns to native code once the work has proved large enough.
  interpreter,
  native,  ///< Throws `MachineError` if the rules cannot be compiled.
};

struct SpaceOptions {
  bool hints = true;
  Folding folding = Folding::all;
  Engine engine = Engine::automatic;
};

/// The program and the meter must outlive the space.
std::unique_ptr<detail::Space> open_space(const rules::Program& program, const detail::Key& start, detail::Meter& meter,
                                          const SpaceOptions& options = {});

}  // namespace ramify::backend
