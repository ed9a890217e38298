functions:
  Read(r, order, data):
    same: call(from("io", "ReadAll"), r)
