// `ramify play -o`: one page that holds the rules and the web build's engine.
#pragma once

#include "cli/verb.hpp"

namespace ramify::cli {

Exit write_play_page(const Arguments& arguments);

}  // namespace ramify::cli
