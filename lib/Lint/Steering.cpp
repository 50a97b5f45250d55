#include "kernlint/Engine/Engine.h"
#include "kernlint/Lint/Lint.h"
#include "kernlint/Project/Agenda.h"

namespace kernlint {

Steering findSteering(const RecordedProgram &Unit) {
  const Profile Target = loadProfile("generic");
  const BuildOptions Options = forTarget(variantOf(Unit, "recorded-headers").Build, Target);
  return Engine().steeringParameters(Build({{"recorded.cl", Unit.Source}, Options, Target, true}));
}

} // namespace kernlint
