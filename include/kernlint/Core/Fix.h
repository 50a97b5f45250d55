#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Source.h"

namespace kernlint {

/// What a rule would have done. Whether the source allows it is for lib/Rewrite to prove.
struct FixPlan {
  enum class Kind : uint8_t {
    None,
    PadRows,        ///< Add `Amount` elements to each row of the array declared at `At`.
    AddLocalFence,  ///< To the barrier at `At`.
    AddGlobalFence, ///< Likewise.
    LocalBarrier,   ///< After the access at `Other`, and before the one at `At`.
    GlobalBarrier,  ///< Likewise.
    RemoveBarrier,  ///< The one at `At`.
    FloatConstants, ///< All that promote a float in the kernel.
    VectorPointers, ///< In place of the kernel's vloadN and vstoreN.
    WidenAccesses,  ///< Join neighbouring scalar accesses.
    SwapDimensions,
    GridStride,   ///< For the loop around the access at `At`.
    Coarsen,      ///< To `Amount` elements for each work-item.
    FpgaSimd,     ///< With `Amount` work-items side by side.
    RequireLocal, ///< Enforce groups of `Local`.
    TypeLiteral,  ///< Put the vector's type before the list at `At`.
    CompareMask,  ///< Compare the condition of the choice or call at `At` with 0.
    SignValue,    ///< Cast the value at `At` to the signed type of its width.
    RegisterSum,  ///< Hold the element at `At` in a variable, throughout the loop at `Other`.
  };
  Kind Is = Kind::None;
  SourceRange At;
  SourceRange Other;
  int64_t Amount = 0;
  Extent Local;
};

struct Edit {
  SourceRange Range;
  std::string Text;
  /// The same range in bytes.
  size_t Offset = 0;
  size_t Length = 0;
};

/// How the host has to launch a kernel once it is fixed.
struct LaunchChange {
  bool SwapsDimensions = false;
  /// The first global size is divided by this, and rounded up to whole groups.
  int64_t Coarsening = 1;
  /// A new last argument, which takes the old first global size.
  std::string CountArgument;
  std::optional<Extent> Local;

  /// Changes as much of the launch as is given.
  void applyTo(LaunchOptions &Launch) const;
};

struct Fix {
  /// "pad each row of 'tile' by 1"
  std::string Title;
  /// It gives the same results for every valid launch, and needs no change to the host.
  bool Safe = false;
  /// What the host must change or make sure of; for an unsafe fix only.
  std::string Caution;
  /// In rising order, and apart.
  std::vector<Edit> Edits;
  LaunchChange Relaunch;
};

} // namespace kernlint
