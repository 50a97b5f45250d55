// From IR back to what the author wrote. The IR carries lines and columns only, so an
// instruction is matched with the expression that Clang would have placed there.
#pragma once

#include "kernlint/Core/Source.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace llvm {
class DILocation;
class Value;
} // namespace llvm

namespace kernlint {

struct Variable {
  std::string Name;
  SourceRange Range;
};

class SourceMap {
public:
  enum class Role : uint8_t { Load, Store, Call, Condition, Loop, Operation };

  struct Match {
    Site Where;
    /// The field or component that an access picks.
    std::string Field;
    /// A condition is written with a '!' that the IR has folded into its branch.
    bool Negated = false;
    /// FPGA pragmas on a loop.
    std::vector<std::string> Pragmas;
  };

  virtual ~SourceMap() = default;

  /// `Array` tells apart the accesses of one macro, which all share a location.
  virtual Match find(const llvm::DILocation *At, Role Wanted,
                     std::string_view Array = {}) const = 0;

  /// The double constant that drags the float arithmetic at this place to double, if any.
  virtual std::optional<Site> promotingConstant(const llvm::DILocation *At) const = 0;

  /// The variable that an array is, or that a value was assigned to.
  virtual std::optional<Variable> variableOf(const llvm::Value &Value) const = 0;

  /// The variable that an array is, or that an instruction's undefined operand was read from. Empty
  /// if code that this build lacks may have set it.
  virtual std::optional<Variable> unsetVariable(const llvm::Instruction &User) const = 0;
};

} // namespace kernlint
