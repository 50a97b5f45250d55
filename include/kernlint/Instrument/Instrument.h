// Rewrites a kernel's source so that it records what it does, and cannot harm the run. Nothing here
// comes from the analysis, so a trace is a real check on it.
#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Job/Job.h"

namespace kernlint {

/// A place in the source that writes records.
struct Probe {
  enum class Kind : uint8_t { Access, Value, Branch, Loop, Barrier, Constant, Number };
  Kind Is = Kind::Access;
  SourceRange Range;
  Space Memory = Space::Global;
  /// `a[i] += x` is two.
  std::vector<AccessKind> Does;
  AccessShape Shape;
  /// Of the component that is picked, from the start of its vector.
  unsigned Offset = 0;
  /// For a stored value, the store's probe.
  unsigned Store = 0;
  /// For a barrier, who must reach it.
  Scope Joins = Scope::Group;
  bool Atomic = false;
};

/// Something that accesses are checked against. The kernel's parameters come first, in order.
struct TracedObject {
  std::string Name;
  SourceRange Declaration;
  Space Memory = Space::Private;
  /// Of a variable; a parameter's come from the launch.
  int64_t Bytes = 0;
};

struct ParameterType {
  enum class Kind : uint8_t { Number, Struct, Pointer, Image, Sampler };
  std::string Name;
  Kind Is = Kind::Number;
  Space Memory = Space::Private;
  /// The value, or one element or pixel.
  uint32_t Bytes = 0;
  std::vector<Field> Fields;
  MemorySpec::Shape Image = MemorySpec::Shape::Buffer;
};

/// Something that not every device has. One of its extensions or features will do; with none
/// listed, no trace can follow it.
struct Need {
  std::string What;
  std::vector<std::string> AnyOf;
  /// What the traced kernel can do without it. The plain one always needs it.
  enum class StandIn : uint8_t {
    None,
    Halves,     ///< With KL_NO_HALF, they are the compiler's _Float16.
    Exact,      ///< The trace has its own.
    Exchanges,  ///< Values pass through local memory, or not at all; see `Sharing`.
    Identities, ///< Each work-item keeps its own value.
  };
  StandIn Instead = StandIn::None;
};

struct Instrumented {
  /// Both are preprocessed, and hold only what the kernel reaches.
  std::string Plain;
  /// Takes three more arguments, first: the plan, the log and spare memory. With KL_NO_WAIT
  /// defined, barriers are recorded but nobody waits at them.
  std::string Traced;
  std::vector<Probe> Probes;
  std::vector<TracedObject> Objects;
  std::vector<ParameterType> Parameters;
  std::vector<Need> Needs;
  /// The widest access, which is what spare memory has to hold.
  uint64_t SpareBytes = 0;
};

/// Double constants and unsigned values are probed only at `Numbers`.
Instrumented instrument(const SourceFile &File, const BuildOptions &Options,
                        const std::string &Kernel, const std::vector<SourceRange> &Numbers = {});

} // namespace kernlint
