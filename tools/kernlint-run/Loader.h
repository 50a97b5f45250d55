// OpenCL's C++ interface, on a loader that is opened when it is first needed. Linking to one would
// make a portable wheel carry its own, which does not know where the system keeps its drivers.
#pragma once

#include <CL/opencl.h>

namespace kernlint {

/// Throws `Error` if there is no loader, or it lacks the function.
void *openClFunction(const char *Name);

template <typename Function> Function &loaded(const char *Name) {
  return *reinterpret_cast<Function *>(openClFunction(Name));
}

} // namespace kernlint

// A function that is used and is not in this list fails to link.
// NOLINTBEGIN(readability-identifier-naming)
#define KERNLINT_LOADED(Name) kernlint::loaded<decltype(Name)>(#Name)
#define clBuildProgram KERNLINT_LOADED(clBuildProgram)
#define clCreateBuffer KERNLINT_LOADED(clCreateBuffer)
#define clCreateCommandQueue KERNLINT_LOADED(clCreateCommandQueue)
#define clCreateContext KERNLINT_LOADED(clCreateContext)
#define clCreateImage KERNLINT_LOADED(clCreateImage)
#define clCreateKernel KERNLINT_LOADED(clCreateKernel)
#define clCreateProgramWithSource KERNLINT_LOADED(clCreateProgramWithSource)
#define clCreateSampler KERNLINT_LOADED(clCreateSampler)
#define clEnqueueMapBuffer KERNLINT_LOADED(clEnqueueMapBuffer)
#define clEnqueueNDRangeKernel KERNLINT_LOADED(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer KERNLINT_LOADED(clEnqueueReadBuffer)
#define clEnqueueReadImage KERNLINT_LOADED(clEnqueueReadImage)
#define clEnqueueUnmapMemObject KERNLINT_LOADED(clEnqueueUnmapMemObject)
#define clGetContextInfo KERNLINT_LOADED(clGetContextInfo)
#define clGetDeviceIDs KERNLINT_LOADED(clGetDeviceIDs)
#define clGetDeviceInfo KERNLINT_LOADED(clGetDeviceInfo)
#define clGetEventProfilingInfo KERNLINT_LOADED(clGetEventProfilingInfo)
#define clGetKernelWorkGroupInfo KERNLINT_LOADED(clGetKernelWorkGroupInfo)
#define clGetPlatformIDs KERNLINT_LOADED(clGetPlatformIDs)
#define clGetPlatformInfo KERNLINT_LOADED(clGetPlatformInfo)
#define clGetProgramBuildInfo KERNLINT_LOADED(clGetProgramBuildInfo)
#define clGetProgramInfo KERNLINT_LOADED(clGetProgramInfo)
#define clReleaseCommandQueue KERNLINT_LOADED(clReleaseCommandQueue)
#define clReleaseContext KERNLINT_LOADED(clReleaseContext)
#define clReleaseDevice KERNLINT_LOADED(clReleaseDevice)
#define clReleaseEvent KERNLINT_LOADED(clReleaseEvent)
#define clReleaseKernel KERNLINT_LOADED(clReleaseKernel)
#define clReleaseMemObject KERNLINT_LOADED(clReleaseMemObject)
#define clReleaseProgram KERNLINT_LOADED(clReleaseProgram)
#define clReleaseSampler KERNLINT_LOADED(clReleaseSampler)
#define clRetainCommandQueue KERNLINT_LOADED(clRetainCommandQueue)
#define clRetainContext KERNLINT_LOADED(clRetainContext)
#define clRetainDevice KERNLINT_LOADED(clRetainDevice)
#define clRetainEvent KERNLINT_LOADED(clRetainEvent)
#define clRetainKernel KERNLINT_LOADED(clRetainKernel)
#define clRetainMemObject KERNLINT_LOADED(clRetainMemObject)
#define clRetainProgram KERNLINT_LOADED(clRetainProgram)
#define clRetainSampler KERNLINT_LOADED(clRetainSampler)
#define clSetKernelArg KERNLINT_LOADED(clSetKernelArg)
#define clWaitForEvents KERNLINT_LOADED(clWaitForEvents)
#define close KERNLINT_LOADED(close)
// NOLINTEND(readability-identifier-naming)

#include <CL/opencl.hpp>
