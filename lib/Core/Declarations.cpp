#include "kernlint/Core/Declarations.h"

namespace kernlint {

std::vector<std::string> Parameter::names() const {
  if (Is == Role::Pointer || Is == Role::Image || Is == Role::Sampler)
    return {Name};
  std::vector<std::string> All;
  for (const Number &Each : Numbers) {
    if (!Each.Vector.empty() && Each.Component == 0)
      All.push_back(Each.Vector);
    All.push_back(Each.Name);
  }
  return All;
}

std::vector<std::string> KernelDeclaration::namesOf(Parameter::Role Wanted) const {
  using enum Parameter::Role;
  std::vector<std::string> Names;
  for (const Parameter &Each : Parameters)
    if ((Each.Is == Pointer || Each.Is == Image ? Each.Is : Other) == Wanted)
      for (std::string &Name : Each.names())
        Names.push_back(std::move(Name));
  return Names;
}

std::string componentName(const std::string &Vector, unsigned Component) {
  return Vector + (Component < 4 ? std::string{'.', "xyzw"[Component]}
                                 : std::string{'.', 's', "0123456789abcdef"[Component % 16]});
}

} // namespace kernlint
