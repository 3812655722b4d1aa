// The names in force while a file is checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "rules/model/expr.hpp"
#include "rules/syntax/node.hpp"

namespace ramify::rules {

struct Global {
  enum class Role : std::uint8_t { constant, enumeration, variable, function };

  Role role;
  std::size_t index = 0;             ///< Among the model's constants, enumerations or variables.
  const Node* definition = nullptr;  ///< Of a function.
  std::size_t order = 0;
};

struct Local {
  std::string name;
  Type type;
  const Node* let = nullptr;  ///< Only a `let` may be assigned to.
};

/// A local's slot is its place on the stack of locals, so slots are reused once a name's scope has ended.
class Scope {
  using Slots = std::map<std::string, std::vector<std::size_t>>;

 public:
  void declare(const Node& name, Global global);
  const Global* global(const std::string& name) const;

  std::size_t bind(Local local);
  /// The innermost local of that name, or null.
  Local* local(const std::string& name);
  std::size_t slot_of(const Local& local) const { return static_cast<std::size_t>(&local - locals_.data()); }
  std::size_t locals() const { return locals_.size(); }
  void drop_to(std::size_t count);

  std::vector<std::string> names() const;

  /// While it lives, the scope is as it was where the function was declared, so nothing can call itself.
  class Inside {
   public:
    Inside(Scope& scope, const Global& function);
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside();

   private:
    Scope& scope_;
    std::vector<Local> locals_;
    Slots slots_;
    std::size_t visible_;
  };

 private:
  std::map<std::string, Global> globals_;
  std::vector<Local> locals_;
  Slots slots_;  ///< Of the locals with each name, the innermost last.
  std::size_t visible_ = SIZE_MAX;
};

}  // namespace ramify::rules
