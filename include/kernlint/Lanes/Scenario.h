#pragma once

#include "kernlint/Core/Measurements.h"
#include "kernlint/Lanes/Taint.h"

#include <algorithm>
#include <utility>

namespace kernlint {

/// A launch with a value for every scalar argument: all that it takes to evaluate a kernel.
struct Scenario {
  struct Value {
    int64_t Lane = 0;
    bool Given = false;
    ArgumentValue Argument;
  };

  Launch Run;
  /// By input number.
  std::vector<Value> Inputs;
  /// By object: the formats of images that were given, the contents that can be relied on, and the
  /// pointers that are NULL.
  std::map<unsigned, ImageFormat> Images;
  std::map<unsigned, std::shared_ptr<const Snapshot>> Contents;
  std::vector<unsigned> Nulls;
  /// By the number of the parameter.
  std::map<unsigned, unsigned> Samplers;
  /// As in `Proposal`.
  std::map<unsigned, double> Results;

  /// The guesses that these marks stand for.
  Assumptions behind(Taint Marks) const {
    Assumptions Found{(Marks & taint::GlobalSize) != 0, (Marks & taint::LocalSize) != 0,
                      (Marks & taint::Memory) != 0};
    Found.SubGroup = Marks & taint::SubGroup;
    Found.Offset = !Run.OffsetKnown && std::exchange(Found.GlobalSize, false);
    for (size_t I = 0; I < Inputs.size(); ++I)
      if (!Inputs[I].Given && Marks & taint::input(I))
        Found.Values.push_back(Inputs[I].Argument);
    return Found;
  }

  /// The size of this group, which at the end of a non-uniform launch is smaller.
  Extent shapeOf(const Index &Group) const {
    Extent Shape = Run.Local;
    for (unsigned D = 0; D < 3; ++D)
      Shape.Size[D] = std::min(Shape[D], Run.Global[D] - Group[D] * Run.Local[D]);
    return Shape;
  }

  int64_t globalId(const Index &Group, unsigned Item, unsigned D) const {
    return Run.Offset[D] + Group[D] * Run.Local[D] + shapeOf(Group).at(Item)[D];
  }
};

} // namespace kernlint
