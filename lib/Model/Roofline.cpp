#include "kernlint/Model/Roofline.h"

#include <algorithm>

namespace kernlint {
namespace {

/// An index is scaled and added to its base. Integer operations beyond those are the kernel's job.
constexpr double IntegersPerAddress = 2;

double bytesNeeded(const Workload &Work) {
  std::vector<BufferSpan> Used(Work.Buffers.size());
  for (const AccessWork &Each : Work.Accesses)
    if (Each.Memory != Space::Local && Each.Memory != Space::Private)
      (Each.Kind == AccessKind::Load ? Used[Each.Buffer].Loaded : Used[Each.Buffer].Stored) +=
          Each.made().Bytes;
  double Bytes = 0;
  for (size_t I = 0; I < Used.size(); ++I)
    Bytes += std::min(Used[I].Loaded, Work.Buffers[I].Loaded) +
             std::min(Used[I].Stored, Work.Buffers[I].Stored);
  return Bytes;
}

Operations operationsNeeded(const Workload &Work) {
  Operations Needed;
  for (const BlockWork &Block : Work.Blocks)
    Needed.add(Block.Cost, Block.Runs.Items);
  // A branch has its test, and a loop's has its counter too.
  Needed.Integer -= 2 * Needed.Control;
  for (const AccessWork &Each : Work.Accesses)
    Needed.Integer -= IntegersPerAddress * Work.Blocks[Each.Block].Runs.Items * Each.ShareMade;
  Needed.Integer = std::max(0.0, Needed.Integer);
  Needed.Control = 0;
  return Needed;
}

} // namespace

std::optional<Roofline> rooflineOf(const Workload &Work, const Estimate &Time,
                                   const Profile &Target) {
  if (Target.Kind == DeviceKind::Fpga)
    return std::nullopt;
  const double Clocks = Target.ComputeUnits * Target.ClockGhz * 1e9;
  const Operations Needed = operationsNeeded(Work);
  // The estimate has allowed for what is in the cache already, which comes at the cache's rate.
  const double FromMemory =
      Time[Limit::Memory] > 0 ? Time.MemoryBytes / Time[Limit::Memory] : Target.BandwidthGbS * 1e9;
  Roofline Roof{
      bytesNeeded(Work), Needed.total(),
      std::max(Target.BandwidthGbS * 1e9, std::min(FromMemory, Target.CacheBytesPerClock * Clocks)),
      Target.FloatLanes * Clocks};
  if (Roof.Operations > 0)
    Roof.OperationsPerSecond *= Roof.Operations / issueSlots(Needed, Target);
  Roof.Seconds = std::min(Time.Seconds, Time[Limit::Launch] +
                                            std::max(Roof.Bytes / Roof.BytesPerSecond,
                                                     Roof.Operations / Roof.OperationsPerSecond));
  return Roof;
}

} // namespace kernlint
