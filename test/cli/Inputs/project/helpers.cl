float helper(float x) { return x; }
