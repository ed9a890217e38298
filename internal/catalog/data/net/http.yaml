types:
  Request: {context: x.context, spelled: x.Context()}
  ResponseWriter: {request: true}
variables:
  DefaultClient: "Client{}"
  DefaultTransport: 'Transport{".RoundTrip": Transport.RoundTrip}'
functions:
  NewRequest(method, url, body):
    returns: ["Request{context: NoContext{}}"]
  NewRequestWithContext(ctx, method, url, body):
    returns: ["Request{context: ctx}"]
  Request.WithContext, Request.Clone(r, ctx):
    returns: ["Request{context: ctx}"]
  Request.Context(r):
    returns: [r.context]

  Get, Head, Post, PostForm(url, ...):
    same: Client.Get(DefaultClient, url)
  Client.Get, Client.Head, Client.Post, Client.PostForm(c, url, ...):
    same: "Client.Do(c, Request{context: NoContext{}})"
  Client.Do(c, r):
    # The limit is zero for a client that has no timeout.
    under: ["Timeout{limit: c.Timeout}"]
    same: RoundTripper.RoundTrip(or(c.Transport, DefaultTransport), r)
  RoundTripper.RoundTrip(t, r):
    does: ["unless(t.RoundTrip(r), HTTP{context: r.context, limit: _})"]
  Transport.RoundTrip(t, r):
    does: ["HTTP{context: r.context, limit: t.ResponseHeaderTimeout}"]

  Handler.ServeHTTP(h, w, r):
    does: ["unless(h.ServeHTTP(w, r), Call{context: r.context})"]
  HandlerFunc.ServeHTTP(f, w, r):
    does: ["unless(f(w, r), Call{context: r.context})"]
