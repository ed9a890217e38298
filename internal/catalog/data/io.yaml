# A reader that wraps another is taken for it, so that a read reaches the connection below.
functions:
  LimitReader, TeeReader, NopCloser(r, ...):
    returns: [r]
  Reader.Read, ReadAll, ReadFull, ReadAtLeast(r, ...):
    does: ["Consume{on: r, limit: r.limit, provided: r.socket}"]
  Copy, CopyN, CopyBuffer(w, r, ...):
    does: ["Consume{on: r, limit: r.limit, provided: r.socket, streams: true}"]
  # A pipe hands data from one goroutine to another, as a channel does.
  Pipe():
    returns: ["Channel{socket: false}", "Channel{socket: false}"]
  PipeWriter.Close, PipeWriter.CloseWithError(w, ...):
    does: ["Signal{on: w}"]
