// Each finder runs the evaluator as it needs, and returns what it saw.
#pragma once

#include "SizeGuards.h"
#include "kernlint/Defects/Defects.h"
#include "kernlint/Kernel/Ranges.h"
#include "kernlint/Lanes/Guess.h"

#include "llvm/ADT/MapVector.h"

namespace kernlint {

/// All that a finder may ask.
struct Inquiry : Observed {
  const Measurements &Facts;
  const SizeGuards Guards;

  /// The same launch, with other stand-ins.
  Scenario with(StandIns Style) const { return chooseArguments(Model, Options, Facts.Run, Style); }
  /// The code that an instruction comes from.
  Site placeOf(const llvm::Instruction &At) const;
  Site placeOf(const AccessSite &Site) const;
  /// An index into the branches.
  unsigned branchAt(unsigned Block) const;
  /// False where constants alone keep every work-item from the block.
  bool mayRun(const llvm::BasicBlock &Block) const;
  /// Whether every work-item that computes the value also does something to memory with it.
  bool isUsed(const llvm::Instruction &Number) const;
  /// The block's test of order, unless something other than data was seen to decide it.
  std::optional<Ordering> dataTestAt(unsigned Block) const;
  /// Whether the access has one address, which work-items with these marks are sure to reach.
  bool isSure(const AccessSite &Site, Taint Marks) const;
};

/// One work-item, with the guesses behind these marks.
Witness witnessOf(const Scenario &Setting, const Index &Group, unsigned Item, Taint Marks);
/// Two work-items, which it takes this local size to bring together.
Witness witnessOf(const Scenario &Setting, const Index &Group, unsigned Item, unsigned Other,
                  Taint Marks);

/// The author has put a bound of their own on the address, whatever the stand-ins make of it.
/// How `Given` was made does not count.
bool isClamped(const AccessSite &Site, const KernelModel &Model,
               const llvm::Value *Given = nullptr);

/// The instructions that addresses in shared memory are worked out by, each with its first access.
/// What a remainder or a mask is taken of does not count.
llvm::MapVector<const llvm::Instruction *, unsigned> addressArithmetic(const KernelModel &Model);

std::vector<Endlessness> findEndlessLoops(const Inquiry &In);

std::vector<Divergence> findDivergentBarriers(const Inquiry &In);

struct Meetings {
  std::vector<Hazard> Hazards;
  std::vector<Stray> LocalOverruns;
  /// The buffers in which no two work-items were seen, or could be suspected, to meet.
  llvm::BitVector NeverShared;
  std::vector<Shortfall> Unchecked;
};
Meetings findHazards(const Inquiry &In);

/// Loads of what another group stores. Buffers that have a hazard already are left out.
std::vector<Hazard> findCrossGroupRaces(const Inquiry &In, llvm::ArrayRef<Hazard> Known);

std::vector<Spin> findSpins(const Inquiry &In);

std::vector<BadCopy> findBadCopies(const Inquiry &In);

std::vector<Misalignment> findMisalignments(const Inquiry &In);

std::vector<Overflow> findOverflows(const Inquiry &In);

/// What has overflowed is out of bounds only for that reason, and is left out.
std::vector<Overrun> findOverruns(const Inquiry &In, llvm::ArrayRef<Overflow> Overflows);

/// Overruns that take certain data, which the kernel's own tests admit.
std::vector<Overrun> findLoadedLengths(const Inquiry &In);
std::vector<ArrayOverrun> findLoadedBounds(const Inquiry &In);

std::vector<ArrayOverrun> findPrivateOverruns(const Inquiry &In);

std::vector<UnsetUse> findUnsetUses(const Inquiry &In);

/// Accesses that are known to overflow or to overrun are left out of these two.
std::vector<LostBits> findLostBits(const Inquiry &In, const llvm::BitVector &Accused);
std::vector<Wrap> findWraps(const Inquiry &In, const llvm::BitVector &Accused);

std::vector<BadMask> findBadMasks(const Inquiry &In);

std::vector<BadSampler> findBadSamplers(const Inquiry &In);

std::vector<IdleGuard> findIdleGuards(const Inquiry &In);

std::optional<unsigned> findCountForSize(const Inquiry &In);

struct LocalFlows {
  std::vector<Stray> UnsetReads;
  std::optional<LostPart> Lost;
};
LocalFlows findLocalFlows(const Inquiry &In);

/// Fields of a local array's elements that one arm of a test of data leaves out.
std::vector<Stray> findUnsetFields(const Inquiry &In);

std::vector<unsigned> findRedundantBarriers(const Inquiry &In, const llvm::BitVector &NeverShared);

} // namespace kernlint
