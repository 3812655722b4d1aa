// The models that ship. Each is catalog/NAME.rules; catalog/entries/NAME.cpp may add
// `std::shared_ptr<const Entry> NAME_entry()`, and the build lists it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "catalog/entry.hpp"

namespace ramify::catalog {

struct Listed {
  rules::Source source;
  std::shared_ptr<const notation::Notation> notation;
  std::shared_ptr<const Solver> solver;
};

std::vector<std::string> names();
/// A catalog name, or the path of a rules file. Throws `InputError` if it is neither.
Listed open(const std::string& model);

using MakeEntry = std::shared_ptr<const Entry> (*)();
std::map<std::string, MakeEntry> special_entries();

}  // namespace ramify::catalog
