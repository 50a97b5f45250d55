#include "kernlint/Engine/Engine.h"
#include "kernlint/Lint/Lint.h"
#include "kernlint/Project/Agenda.h"

namespace kernlint {

Steering findSteering(const RecordedProgram &Unit) {
  BuildOptions Options = variantOf(Unit, "recorded-headers").Build;
  const Profile Target = loadProfile("generic");
  Options.TargetMacros = Target.definedMacros();
  Options.TargetLacks = Target.absentMacros();
  return Engine().steeringParameters(Build({{"recorded.cl", Unit.Source}, Options, Target, true}));
}

} // namespace kernlint
