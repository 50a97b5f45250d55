// Programs rely on these names.
// RUN: %exits(1) kernlint report --format json --target nvidia-h100 --global 1024,1024 --local 32,8 \
// RUN:   --arg width=1024 %s | tr -d ' \n' | FileCheck %s
kernel void blur(global const float *in, global float *out, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width) return;
  out[x * width + y] = in[x * width + y];
}
// CHECK: {"schema_version":1,"tool":{"name":"kernlint","version":"{{[0-9.]+}}"},"target":"nvidia-h100",
// CHECK-SAME: "files":[{"path":"{{.*}}json.cl","status":"analyzed"}],
// CHECK-SAME: "findings":[{"rule":"uncoalesced-access","severity":"warning","basis":"estimated","kernel":"blur",
// CHECK-SAME: "message":"'in[x*width+y]'moves8xthebytesituses",
// CHECK-SAME: "location":{"file":"{{[^"]*}}","line":7,"column":24,"end_line":7,"end_column":41},
// CHECK-SAME: "notes":[{"message":
// CHECK-SAME: "help":"{{[^"]+}}","fixes":[{"title":"swapdimensions0and1","safe":false,
// CHECK-SAME: "kernels":[{"name":"blur",
// CHECK-SAME: "launch":{"global":[1024,1024],"local":[32,8],"assumed":false},
// CHECK-SAME: "work_per_item":{"operations":{{[0-9.]+}},"bytes":8.0,
// CHECK-SAME: "vector_width":{"memory_bytes":4.0,"arithmetic":1.0},"active_lanes":32.0,
// CHECK-SAME: "bound":"cache","estimated_seconds":
// CHECK-SAME: "text":"in[x*width+y]","space":"global","kind":"load","bytes":4,"stride":"4*width",
// CHECK-SAME: "predicted":{"requests":32768,"transactions":1048576,"ideal":131072}
// CHECK-SAME: "branches":[{"location":
// CHECK-SAME: "predicted":{"executions":32768,"split":0}}],"barriers":[]
