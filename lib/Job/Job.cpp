#include "kernlint/Job/Job.h"

#include "kernlint/Core/Serialize.h"

#include <cstring>

namespace kernlint {

KERNLINT_MEMBERS(DeviceInfo, Name, Platform, Version, IsGpu, Features, ComputeUnits, ClockMhz,
                 MaxGroupSize, LocalBytes, MaxBufferBytes, MemoryBytes)
KERNLINT_MEMBERS(Field, Offset, Bytes, Is)
KERNLINT_MEMBERS(MemorySpec, Bytes, ElementBytes, Fields, Range, Contents, Back, Is, Pixels, Order,
                 Type)
KERNLINT_MEMBERS(Argument, Is, Number, Value)
KERNLINT_MEMBERS(Step, Kernel, Global, Local, Arguments, Repeats, Offset)
KERNLINT_MEMBERS(Job, Device, Source, Options, Memory, Steps, Inspected)
KERNLINT_MEMBERS(StepResult, Seconds, Lanes)
KERNLINT_MEMBERS(JobResult, Failure, Devices, Steps, Memory, BuildLog, PrivateBytes, Lanes)

std::string pack(const Job &Subject) { return toBytes(Subject); }
std::string pack(const JobResult &Subject) { return toBytes(Subject); }
Job unpackJob(std::string Bytes) { return fromBytes<Job>(std::move(Bytes)); }
JobResult unpackJobResult(std::string Bytes) { return fromBytes<JobResult>(std::move(Bytes)); }

void storeInteger(char *Element, const Field &Where, uint64_t Value) {
  std::memcpy(Element + Where.Offset, &Value, Where.Bytes);
}

} // namespace kernlint
