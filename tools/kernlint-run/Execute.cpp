#include "Runner.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Images.h"
#include "kernlint/Core/Words.h"

#include <algorithm>

namespace kernlint {
namespace {

/// A step is repeated no further once it has taken this long.
constexpr double TimingSeconds = 0.25;
constexpr size_t FewestRepeats = 3;

cl::NDRange rangeOf(const Extent &Size) {
  const auto At = [&](unsigned D) { return static_cast<size_t>(Size[D]); };
  return Size.Dimensions == 1   ? cl::NDRange(At(0))
         : Size.Dimensions == 2 ? cl::NDRange(At(0), At(1))
                                : cl::NDRange(At(0), At(1), At(2));
}

class Execution {
public:
  Execution(const Job &Wanted, const cl::Device &Device)
      : Wanted(Wanted), Device(Device), Context(Device),
        Queue(Context, Device, CL_QUEUE_PROFILING_ENABLE), Program(Context, Wanted.Source) {}

  void build() {
    try {
      Program.build({Device}, Wanted.Options.c_str());
    } catch (const cl::Error &) {
      throw Error("the driver could not build it: {}",
                  shortened(Program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(Device), 2000));
    }
  }

  void allocate() {
    uint64_t Total = 0;
    const DeviceInfo Limits = describe(Device);
    for (const MemorySpec &Spec : Wanted.Memory)
      if (Total += Spec.Bytes; Spec.Bytes > Limits.MaxBufferBytes || Total > Limits.MemoryBytes)
        throw Error("the device has too little memory for a buffer of {}",
                    byteSize(static_cast<double>(Spec.Bytes)));
    for (const MemorySpec &Spec : Wanted.Memory)
      Memory.push_back(Spec.Is == MemorySpec::Shape::Buffer ? makeBuffer(Spec) : makeImage(Spec));
  }

  void inspect(JobResult &Result) const {
    const cl::Kernel Kernel(Program, Wanted.Inspected.c_str());
    Result.BuildLog = Program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(Device);
    Result.PrivateBytes = Kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(Device);
    Result.Lanes = Kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(Device);
  }

  StepResult run(const Step &Launch) {
    cl::Kernel Kernel(Program, Launch.Kernel.c_str());
    std::vector<cl::Sampler> Samplers;
    for (cl_uint I = 0; I < Launch.Arguments.size(); ++I) {
      const Argument &Each = Launch.Arguments[I];
      if (Each.Is == Argument::Kind::Value)
        Kernel.setArg(I, Each.Value.size(), Each.Value.data());
      else if (Each.Is == Argument::Kind::Memory)
        Kernel.setArg(I, Memory[Each.Number]);
      else if (Each.Is == Argument::Kind::Local)
        Kernel.setArg(I, cl::Local(Each.Number));
      else if (Each.Is == Argument::Kind::Null)
        Kernel.setArg(I, cl::Buffer());
      else
        Kernel.setArg(I, Samplers.emplace_back(makeSampler(Each.Number)));
    }
    if (const auto Bytes = Kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(Device);
        Bytes > Device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>())
      throw Error("the device has too little local memory for {}",
                  byteSize(static_cast<double>(Bytes)));
    const auto Once = [&] {
      cl::Event Done;
      Queue.enqueueNDRangeKernel(Kernel, rangeOf({Launch.Offset, Launch.Global.Dimensions}),
                                 rangeOf(Launch.Global), rangeOf(Launch.Local), nullptr, &Done);
      Done.wait();
      return 1e-9 * static_cast<double>(Done.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                        Done.getProfilingInfo<CL_PROFILING_COMMAND_START>());
    };
    try {
      Once();
    } catch (const cl::Error &) {
      // NVIDIA's driver reports 256 for kernels that take more, so this only explains a refusal.
      const auto Most = Kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(Device);
      if (static_cast<size_t>(Launch.Local.count()) > Most)
        throw Error("the device runs this kernel in groups of at most {}", Most);
      throw;
    }
    StepResult Result{
        .Lanes = Kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(Device)};
    for (double Spent = 0; Result.Seconds.size() < Launch.Repeats &&
                           (Spent < TimingSeconds || Result.Seconds.size() < FewestRepeats);)
      Spent += Result.Seconds.emplace_back(Once());
    std::ranges::sort(Result.Seconds);
    return Result;
  }

  std::string fetch(size_t Number) {
    const MemorySpec &Spec = Wanted.Memory[Number];
    if (Spec.Back == MemorySpec::Fetch::Nothing)
      return "";
    if (Spec.Is != MemorySpec::Shape::Buffer) {
      std::string Pixels(Spec.Bytes, '\0');
      const std::array<size_t, 3> Origin = {};
      std::array<size_t, 3> Region = {};
      std::ranges::copy(Spec.Pixels, Region.begin());
      if (const cl_int Status =
              clEnqueueReadImage(Queue(), Memory[Number](), CL_TRUE, Origin.data(), Region.data(),
                                 0, 0, Pixels.data(), 0, nullptr, nullptr))
        throw cl::Error(Status, "clEnqueueReadImage");
      return Pixels;
    }
    const cl::Buffer Source(Memory[Number](), /*retainObject=*/true);
    uint32_t Used = UINT32_MAX;
    if (Spec.Back == MemorySpec::Fetch::Log)
      Queue.enqueueReadBuffer(Source, CL_TRUE, 0, sizeof Used, &Used);
    std::string Bytes(std::min(Spec.Bytes, (Used + uint64_t{1}) * Spec.ElementBytes), '\0');
    Queue.enqueueReadBuffer(Source, CL_TRUE, 0, Bytes.size(), Bytes.data());
    return Bytes;
  }

private:
  cl::Sampler makeSampler(uint64_t Bits) const {
    return {
        Context, (Bits & sampler::Normalized) != 0,
        static_cast<cl_addressing_mode>(CL_ADDRESS_NONE +
                                        (Bits & sampler::Addressing) / sampler::ClampToEdge),
        static_cast<cl_filter_mode>(Bits & sampler::Linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)};
  }

  cl::Memory makeBuffer(const MemorySpec &Spec) {
    const cl::Buffer Made(Context, CL_MEM_READ_WRITE, Spec.Bytes);
    if (const size_t Filled =
            Spec.Fields.empty() ? std::min<size_t>(Spec.Contents.size(), Spec.Bytes) : Spec.Bytes) {
      void *Bytes =
          Queue.enqueueMapBuffer(Made, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Filled);
      seed(static_cast<char *>(Bytes), Spec, Memory.size());
      Queue.enqueueUnmapMemObject(Made, Bytes);
    }
    return cl::Memory(Made(), /*retainObject=*/true);
  }

  cl::Memory makeImage(const MemorySpec &Spec) {
    constexpr cl_mem_object_type Types[] = {0,
                                            CL_MEM_OBJECT_IMAGE1D,
                                            CL_MEM_OBJECT_IMAGE2D,
                                            CL_MEM_OBJECT_IMAGE3D,
                                            CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                            CL_MEM_OBJECT_IMAGE2D_ARRAY,
                                            CL_MEM_OBJECT_IMAGE1D_BUFFER};
    constexpr cl_channel_type Channels[] = {CL_SIGNED_INT32, CL_UNSIGNED_INT32, CL_FLOAT};
    const cl_image_format Format =
        Spec.Order
            ? cl_image_format{Spec.Order, Spec.Type}
            : cl_image_format{CL_RGBA, Channels[static_cast<size_t>(Spec.Fields.front().Is)]};
    const auto At = [&](unsigned D) { return static_cast<size_t>(Spec.Pixels[D]); };
    cl_image_desc Shape{Types[static_cast<size_t>(Spec.Is)], At(0), At(1), At(2),
                        At(Spec.Is == MemorySpec::Shape::Image1DArray ? 1 : 2)};
    const bool OnBuffer = Spec.Is == MemorySpec::Shape::Image1DBuffer;
    std::string Bytes(OnBuffer ? 0 : Spec.Bytes, '\0');
    if (OnBuffer)
      Shape.buffer = BehindImages.emplace_back(makeBuffer(Spec))();
    else
      seed(Bytes.data(), Spec, Memory.size());
    cl_int Status = CL_SUCCESS;
    const cl::Memory Made(
        clCreateImage(Context(), CL_MEM_READ_WRITE | (OnBuffer ? 0 : CL_MEM_COPY_HOST_PTR), &Format,
                      &Shape, OnBuffer ? nullptr : Bytes.data(), &Status),
        false);
    if (Status != CL_SUCCESS)
      throw cl::Error(Status, "clCreateImage");
    return Made;
  }

  const Job &Wanted;
  cl::Device Device;
  cl::Context Context;
  cl::CommandQueue Queue;
  cl::Program Program;
  std::vector<cl::Memory> BehindImages;
  std::vector<cl::Memory> Memory;
};

} // namespace

JobResult execute(const Job &Wanted, const cl::Device &Device,
                  const std::function<void()> &OnBuilt) {
  Execution Running(Wanted, Device);
  Running.build();
  Running.allocate();
  OnBuilt();
  JobResult Result;
  if (!Wanted.Inspected.empty())
    Running.inspect(Result);
  for (const Step &Each : Wanted.Steps)
    Result.Steps.push_back(Running.run(Each));
  for (size_t I = 0; I < Wanted.Memory.size(); ++I)
    Result.Memory.push_back(Running.fetch(I));
  return Result;
}

} // namespace kernlint
