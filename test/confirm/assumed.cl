// A verdict says whether the run shared the finding's guesses.
// DEFINE: %{confirm} = %exits(1) kernlint confirm %s --device pocl
// RUN: %{confirm} | FileCheck %s --check-prefix=GUESSED
// RUN: %{confirm} --format json | grep -A3 '"confirmation"' | grep '"assumed": true'
// GUESSED: confirmed: {{.*}} (in a run under the same guesses)
// GUESSED: 1 confirmed, 0 refuted, 0 inconclusive; 1 judged under guesses
// RUN: %{confirm} --global 1048576 --local 256 | FileCheck %s --implicit-check-not=guesses
// RUN: %{confirm} --global 1048576 --local 256 --format json | grep -A3 '"confirmation"' | grep '"assumed": false'
// CHECK: 1 confirmed, 0 refuted, 0 inconclusive
kernel void k(global float4 *out) { out[16 * get_global_id(0)] = 1; }
