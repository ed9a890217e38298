functions:
  N, Int, Int32, Int64, IntN, Int32N, Int64N, Uint32, Uint64(...):
    returns: ["Random{}"]
  Rand.Int, Rand.IntN, Rand.Int32N, Rand.Int64N, Rand.Uint32, Rand.Uint64(r, ...):
    returns: ["Random{}"]
