// A kernel's signature and attributes, as its author wrote them.
#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Source.h"
#include "kernlint/Core/Workload.h"

namespace kernlint {

struct StructLayout {
  std::string Name;
  SourceRange Declaration;
  int64_t Bytes = 0;
  int64_t Alignment = 0;
  /// Unused bytes between and after the fields.
  int64_t Padding = 0;
  /// Its size with the fields ordered by falling alignment.
  int64_t ReorderedBytes = 0;
};

struct Parameter {
  enum class Role : uint8_t { Signed, Unsigned, Float, Pointer, Image, Other, Sampler };
  /// One number in an argument that is passed by value.
  struct Number {
    /// "n", "size.x", "view.pitch[1]"
    std::string Name;
    /// The vector that it is a component of, if any.
    std::string Vector;
    unsigned Component = 0;
    unsigned Components = 1;
    unsigned Offset = 0;
    unsigned Bytes = 4;
    Role Is = Role::Signed;
  };

  std::string Name;
  SourceRange Range;
  Role Is = Role::Other;
  /// Of a vector that is passed by value.
  unsigned Components = 1;
  /// Of one component, or of what a pointer points to. The rest is only about pointers.
  unsigned ElementBytes = 1;
  Space Memory = Space::Private;
  bool Restrict = false;
  std::optional<StructLayout> Struct;
  std::vector<Number> Numbers;
  /// The first number in what a pointer points to.
  std::optional<Number> Pointee;

  /// What --arg, --buffer or --image may call it, or a part of it.
  std::vector<std::string> names() const;
};

/// "size.x", "weights.s7"
std::string componentName(const std::string &Vector, unsigned Component);

/// An Intel FPGA attribute with one number.
struct FpgaAttribute {
  int64_t Value = 0;
  SourceRange Range;
};

struct KernelDeclaration {
  std::string Name;
  SourceRange Range;
  /// The macro that defines the whole kernel, if one does.
  std::string Macro;
  std::vector<Parameter> Parameters;
  std::optional<Extent> RequiredLocal;
  std::optional<Extent> HintedLocal;
  std::optional<unsigned> RequiredSubGroup;
  std::optional<FpgaAttribute> SimdWorkItems;
  std::optional<FpgaAttribute> ComputeUnits;
  std::optional<FpgaAttribute> MaxGlobalWorkDim;
  bool Autorun = false;

  /// Those of its pointers, its images or, with `Other`, all the rest.
  std::vector<std::string> namesOf(Parameter::Role Wanted) const;
};

} // namespace kernlint
