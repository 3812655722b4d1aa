#include "cli/command.hpp"

int main(int count, char** words) { return ramify::cli::run_command({words + 1, words + count}); }
