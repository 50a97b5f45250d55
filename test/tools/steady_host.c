// A host whose kernel takes longer with each of its STEPS. It waits for each launch,
// and prints their mean time in milliseconds.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char *Source =
    "kernel void chase(global const int *next, global int *out, int steps) {\n"
    "  int at = get_global_id(0);\n"
    "  for (int i = 0; i < steps; ++i) at = next[at];\n"
    "  out[get_global_id(0)] = at;\n"
    "}\n";
enum { Elements = 1 << 20, Items = 256 };

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return 1e3 * Time.tv_sec + 1e-6 * Time.tv_nsec;
}

int main(int Count, char **Words) {
  if (Count != 3)
    return fputs("usage: steady_host STEPS LAUNCHES\n", stderr), 2;
  const int Steps = atoi(Words[1]), Launches = atoi(Words[2]);
  static int Next[Elements];
  for (int I = 0; I < Elements; ++I)
    Next[I] = (I + 1) % 1024;
  cl_platform_id Platform;
  cl_device_id Device;
  clGetPlatformIDs(1, &Platform, NULL);
  clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL);
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Queue = clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);
  cl_program Program = clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  if (clBuildProgram(Program, 0, NULL, "", NULL, NULL) != CL_SUCCESS)
    return fputs("the kernel does not build\n", stderr), 2;
  cl_kernel Kernel = clCreateKernel(Program, "chase", NULL);
  cl_mem In = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, sizeof Next, Next, NULL);
  cl_mem Out = clCreateBuffer(Context, 0, Items * sizeof(int), NULL, NULL);
  const size_t Size = Items;
  const double Start = now();
  for (int I = 0; I < Launches; ++I) {
    clSetKernelArg(Kernel, 0, sizeof In, &In);
    clSetKernelArg(Kernel, 1, sizeof Out, &Out);
    clSetKernelArg(Kernel, 2, sizeof Steps, &Steps);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Size, &Size, 0, NULL, NULL);
    clFinish(Queue);
  }
  printf("%f\n", (now() - Start) / Launches);
}
