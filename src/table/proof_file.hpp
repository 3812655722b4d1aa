// A proof as a file. docs/games.md gives the format.
#pragma once

#include <cstdint>
#include <string>

#include "proof/proof.hpp"

namespace ramify::table {

/// Returns the file's size.
std::uint64_t write_proof(const std::string& path, const Task& task, const proof::Proof& proof);

struct StoredProof : proof::Proof {
  std::uint64_t bytes = 0;
};

/// Throws `InputError` unless it is a proof for the task's rules and start, and `MachineError` if it is damaged.
StoredProof read_proof(const std::string& path, const Task& task);

}  // namespace ramify::table
