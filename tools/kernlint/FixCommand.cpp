#include "Commands.h"
namespace kernlint { ExitStatus runFix(Request) { return Failure; } }
