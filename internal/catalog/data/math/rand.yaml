functions:
  Int, Int31, Int63, Intn, Int31n, Int63n, Uint32, Uint64(...):
    returns: ["Random{}"]
  Rand.Int, Rand.Intn, Rand.Int31n, Rand.Int63n, Rand.Uint32, Rand.Uint64(r, ...):
    returns: ["Random{}"]
