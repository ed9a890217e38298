functions:
  DumpRequest, DumpRequestOut(r, body): {}
  ReverseProxy.ServeHTTP(proxy, w, r):
    does: ["HTTP{context: r.context, limit: _, verb: _}"]
