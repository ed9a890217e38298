functions:
  NewDecoder(r):
    returns: [r]
  Decoder.Decode(r, value):
    same: call(from("io", "ReadAll"), r)
