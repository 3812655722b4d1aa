// The names in force while a file is checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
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
  std::optional<std::size_t> let = std::nullopt;  ///< Which of the move's `let`s it is. No other may be assigned to.
  std::optional<Expr> alias = std::nullopt;       ///< What the name stands for, if not for its slot.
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

  /// While it lives, only the first `visible` globals have names, so nothing can call itself.
  /// The caller's locals lose theirs, and keep their slots if the callee is `inlined`.
  class Inside {
   public:
    Inside(Scope& scope, std::size_t visible, bool inlined = false);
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
