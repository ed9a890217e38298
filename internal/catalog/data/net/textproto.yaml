functions:
  NewReader(r):
    returns: [r]
  Reader.ReadLine, Reader.ReadLineBytes, Reader.ReadCodeLine, Reader.ReadResponse, Reader.ReadMIMEHeader(r, ...):
    same: call(from("io", "ReadAll"), r)
