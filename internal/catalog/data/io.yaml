# A reader that wraps another is taken for it, so that a read reaches the connection below.
functions:
  LimitReader, TeeReader, NopCloser(r, ...):
    returns: [r]
  Reader.Read, ReadAll, ReadFull, ReadAtLeast(r, ...):
    does: ["Consume{on: r, limit: r.limit, provided: r.socket}"]
  Copy, CopyN, CopyBuffer(w, r, ...):
    does: ["Consume{on: r, limit: r.limit, provided: r.socket, streams: true}"]
