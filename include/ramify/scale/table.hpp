// Table files for C++ structs. Link `ramify::scale`; see docs/tables.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ramify/scale/scale.hpp>
#include <string>
#include <utility>

namespace ramify::scale {

struct TableFile : Result {
  std::uint64_t positions = 0;  ///< Those that `canonical` joins count once.
  std::uint64_t bytes = 0;
};

}  // namespace ramify::scale

namespace ramify::table {
class Reader;
}

namespace ramify::detail {

scale::Measured<scale::TableFile> build_struct_table(const Space& space, const std::string& path,
                                                     const std::string& name, Meter& meter, const Job& job);

/// A table whose codes are a space's canonical keys. The space must outlive it.
class StructTable {
 public:
  StructTable(const Space& space, const std::string& path, const std::string& name);
  StructTable(const StructTable&) = delete;
  StructTable& operator=(const StructTable&) = delete;
  ~StructTable();

  std::optional<Value> find(const Key& position);

 private:
  bool agrees_with_moves();

  const Space& space_;
  std::unique_ptr<table::Reader> file_;
};

}  // namespace ramify::detail

namespace ramify::scale {

/// Writes the value of every position in reach of the start, whole or not at all. Without a folder it works in memory,
/// and takes only one rank. It throws as `count` does.
template <class Model>
  requires Puzzle<Model> || Game<Model>
Measured<TableFile> build_table(const Model& model, const std::string& path, const Work& work = {},
                                const Options& options = {}) {
  const detail::ModelSpace<Model> space(model);
  detail::Meter meter(detail::share_of_node(options.budget));
  return detail::build_struct_table(space, path, work.name, meter, detail::job_for<Model>(space, work));
}

/// A file from `build_table`, read a block at a time. Not for many threads.
template <class Model>
  requires Puzzle<Model> || Game<Model>
class Table {
 public:
  /// Throws `std::invalid_argument` if the file is missing, or was built under another name or for other rules.
  Table(Model model, const std::string& path, const std::string& name = {})
      : model_(std::move(model)), space_(model_), table_(space_, path, name) {}

  /// None if the table's start cannot reach the state. A puzzle's value is {cost, moves} to a goal, or {-1, 0} if
  /// there is no way. Throws `std::runtime_error` if what it reads is damaged.
  std::optional<Value> find(const typename Model::State& state) { return table_.find(detail::key_of<Model>(state)); }

 private:
  Model model_;
  detail::ModelSpace<Model> space_;
  detail::StructTable table_;
};

}  // namespace ramify::scale
