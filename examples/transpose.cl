// A transposition through a tile, in which each work-item moves TILE / ROWS elements.
#ifndef TILE
#define TILE 32
#endif
#ifndef ROWS
#define ROWS 8
#endif
#ifndef PAD
#define PAD 1
#endif

// kernlint: --global n,n*ROWS/TILE --local TILE,ROWS --arg n=4096
kernel void transpose(global const float *in, global float *out, int n) {
  local float tile[TILE][TILE + PAD];
  int x = get_local_id(0), y = get_local_id(1);
  int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  for (int i = 0; i < TILE; i += ROWS)
    tile[y + i][x] = in[(top + y + i) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < TILE; i += ROWS)
    out[(left + y + i) * n + top + x] = tile[x][y + i];
}
