functions:
  NewReader, NewReaderSize, NewScanner(r, ...):
    returns: [r]
  Reader.Read, Reader.ReadByte, Reader.ReadBytes, Reader.ReadLine, Reader.ReadRune, Reader.ReadSlice, Reader.ReadString, Reader.Peek, Scanner.Scan(r, ...):
    same: call(from("io", "ReadAll"), r)
