#include "kernlint/System/Interrupt.h"

#include <csignal>
#include <initializer_list>

namespace kernlint {
namespace {

volatile std::sig_atomic_t Raised = 0;

} // namespace

void catchInterrupts() {
  for (const int Signal : {SIGINT, SIGTERM})
    std::signal(Signal, [](int) { Raised = 1; });
}

bool interrupted() { return Raised != 0; }

} // namespace kernlint
