// The search for stand-ins under which the rest of a kernel runs. It changes one guess at a time,
// at the conditions that turned every work-item away, and keeps a change if it leads further.
#pragma once

#include "kernlint/Lanes/KernelModel.h"

#include "llvm/ADT/BitVector.h"

namespace kernlint {

struct Cover {
  struct Step {
    Proposal Proposed;
    /// The blocks that it runs, and those of them that no earlier step does.
    llvm::BitVector Runs;
    llvm::BitVector Adds;
    bool Forced = false;
  };

  /// The first is that of the options themselves.
  std::vector<Step> Steps;
  /// By block: some step runs it; constants alone do not rule it out; nor does what was given.
  llvm::BitVector Reached;
  llvm::BitVector Live;
  llvm::BitVector Open;
};

/// `Known` has blocks that the options' own scenario is known to run. Where the kernel's macros
/// are `Guessed`, a condition that no stand-in turns may be overruled, since other guesses would.
Cover findCover(const KernelModel &Model, const LaunchOptions &Options,
                const llvm::BitVector &Known, bool Guessed);

} // namespace kernlint
