#include "Layer.h"

#include "kernlint/Core/Images.h"

#include <cstring>

namespace kernlint {
namespace {

using Kind = RecordedArgument::Kind;

/// An object is forgotten before its last release, after which another thread may get its handle.
template <auto Release, auto Query, cl_uint References> void followRelease() {
  Ours.*Release = [](auto Object) {
    if (ask<cl_uint>(Below.*Query, Object, References) == 1)
      note(&Recorder::released, Object);
    return (Below.*Release)(Object);
  };
}

void noteKernel(cl_kernel Kernel, cl_program Program) {
  note(&Recorder::createdKernel, Kernel, Program,
       askText(Below.clGetKernelInfo, Kernel, CL_KERNEL_FUNCTION_NAME),
       ask<cl_uint>(Below.clGetKernelInfo, Kernel, CL_KERNEL_NUM_ARGS));
}

ImageFormat formatOf(cl_mem Image) {
  Extent Pixels{.Dimensions = 0};
  for (const cl_uint Side : {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH, CL_IMAGE_ARRAY_SIZE})
    if (const auto Size = ask<size_t>(Below.clGetImageInfo, Image, Side);
        Size > 0 && Pixels.Dimensions < Pixels.Size.size())
      Pixels.Size[Pixels.Dimensions++] = static_cast<int64_t>(Size);
  const auto Format = ask<cl_image_format>(Below.clGetImageInfo, Image, CL_IMAGE_FORMAT);
  return imageFormat(Pixels, Format.image_channel_order, Format.image_channel_data_type);
}

void noteMemory(cl_mem Made) {
  if (ask<cl_mem_object_type>(Below.clGetMemObjectInfo, Made, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER)
    return note(&Recorder::createdObject, Made,
                Recorder::Object{{.Is = Kind::Image, .Image = formatOf(Made)}, Made});
  auto *Parent = ask<cl_mem>(Below.clGetMemObjectInfo, Made, CL_MEM_ASSOCIATED_MEMOBJECT);
  note(&Recorder::createdObject, Made,
       Recorder::Object{
           {.Is = Kind::Buffer, .Bytes = ask<size_t>(Below.clGetMemObjectInfo, Made, CL_MEM_SIZE)},
           Made,
           Parent ? Parent : Made,
           ask<size_t>(Below.clGetMemObjectInfo, Made, CL_MEM_OFFSET)});
}

void noteSampler(cl_sampler Made) {
  const auto Asked = [&](cl_uint Name) { return ask<cl_uint>(Below.clGetSamplerInfo, Made, Name); };
  const uint32_t Bits =
      (Asked(CL_SAMPLER_NORMALIZED_COORDS) ? sampler::Normalized : 0) |
      (Asked(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE) * sampler::ClampToEdge |
      (Asked(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR ? sampler::Linear : sampler::Nearest);
  note(&Recorder::createdObject, Made, Recorder::Object{{.Is = Kind::Sampler, .Sampler = Bits}});
}

void noteBinaries(cl_program Program, size_t Count, char *const *Binaries) {
  std::vector<size_t> Sizes(Count);
  Below.clGetProgramInfo(Program, CL_PROGRAM_BINARY_SIZES, Count * sizeof(size_t), Sizes.data(),
                         nullptr);
  for (size_t I = 0; I < Count; ++I)
    if (Sizes[I] && Binaries[I])
      note(&Recorder::saved, Program, std::string_view(Binaries[I], Sizes[I]));
}

void followPrograms() {
  follow<&Table::clCreateProgramWithSource>([](cl_program Made, cl_context, cl_uint Count,
                                               const char **Texts, const size_t *Lengths,
                                               cl_int *) {
    std::string Source;
    for (cl_uint I = 0; I < Count; ++I)
      Source.append(Texts[I],
                    Lengths && Lengths[I] ? strnlen(Texts[I], Lengths[I]) : strlen(Texts[I]));
    note(&Recorder::created, Made, std::move(Source));
  });
  follow<&Table::clCreateProgramWithBinary>([](cl_program Made, cl_context, cl_uint, auto,
                                               const size_t *Lengths,
                                               const unsigned char **Binaries, auto...) {
    note(&Recorder::loaded, Made,
         std::string_view(reinterpret_cast<const char *>(Binaries[0]), Lengths[0]));
  });
  follow<&Table::clBuildProgram>(
      [](cl_int, cl_program Program, cl_uint, auto, const char *Options, auto...) {
        note(&Recorder::built, Program, Options, Recorder::Headers());
      });
  follow<&Table::clCompileProgram>([](cl_int, cl_program Program, cl_uint, auto,
                                      const char *Options, cl_uint Count, const cl_program *Headers,
                                      const char **Names, auto...) {
    Recorder::Headers Named;
    for (cl_uint I = 0; I < Count; ++I)
      Named.emplace(Names[I], Headers[I]);
    note(&Recorder::built, Program, Options, Named);
  });
  follow<&Table::clLinkProgram>([](cl_program Made, cl_context, cl_uint, auto, const char *,
                                   cl_uint Count, const cl_program *Parts, auto...) {
    note(&Recorder::linked, Made, std::vector<Recorder::Handle>(Parts, Parts + Count));
  });
  follow<&Table::clGetProgramInfo>(
      [](cl_int, cl_program Program, cl_program_info Asked, size_t Bytes, void *Value, size_t *) {
        if (Asked == CL_PROGRAM_BINARIES && Value)
          noteBinaries(Program, Bytes / sizeof(char *), static_cast<char *const *>(Value));
      });
  followRelease<&Table::clReleaseProgram, &Table::clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT>();
}

void followKernels() {
  follow<&Table::clCreateKernel>(
      [](cl_kernel Made, cl_program Program, auto...) { noteKernel(Made, Program); });
  follow<&Table::clCreateKernelsInProgram>(
      [](cl_int, cl_program Program, cl_uint Room, cl_kernel *Made, cl_uint *) {
        const auto Count = ask<size_t>(Below.clGetProgramInfo, Program, CL_PROGRAM_NUM_KERNELS);
        for (size_t I = 0; Made && I < std::min<size_t>(Count, Room); ++I)
          noteKernel(Made[I], Program);
      });
  follow<&Table::clCloneKernel>(
      [](cl_kernel Made, cl_kernel From, cl_int *) { note(&Recorder::cloned, Made, From); });
  follow<&Table::clSetKernelArg>(
      [](cl_int, auto... Argument) { note(&Recorder::setArgument, Argument...); });
  follow<&Table::clSetKernelArgSVMPointer>(
      [](cl_int, auto... Argument) { note(&Recorder::setPointer, Argument...); });
  followRelease<&Table::clReleaseKernel, &Table::clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT>();
}

template <auto... Entries> void followMemory() {
  (follow<Entries>([](cl_mem Made, auto...) { noteMemory(Made); }), ...);
  followRelease<&Table::clReleaseMemObject, &Table::clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT>();
}

void followSharedMemory() {
  follow<&Table::clSVMAlloc>([](void *Made, cl_context, cl_svm_mem_flags, size_t Bytes, cl_uint) {
    note(&Recorder::allocated, Made, Bytes);
  });
  if (Below.clSVMFree)
    Ours.clSVMFree = [](cl_context Context, void *Start) {
      note(&Recorder::released, Start);
      Below.clSVMFree(Context, Start);
    };
}

} // namespace

void followObjects() {
  followPrograms();
  followKernels();
  followMemory<&Table::clCreateBuffer, &Table::clCreateSubBuffer,
               &Table::clCreateBufferWithProperties, &Table::clCreateImage, &Table::clCreateImage2D,
               &Table::clCreateImage3D, &Table::clCreateImageWithProperties,
               &Table::clCreateFromGLBuffer, &Table::clCreateFromGLTexture>();
  followSharedMemory();
  const auto Made = [](cl_sampler Sampler, auto...) { noteSampler(Sampler); };
  follow<&Table::clCreateSampler>(Made);
  follow<&Table::clCreateSamplerWithProperties>(Made);
  followRelease<&Table::clReleaseSampler, &Table::clGetSamplerInfo, CL_SAMPLER_REFERENCE_COUNT>();
}

} // namespace kernlint
