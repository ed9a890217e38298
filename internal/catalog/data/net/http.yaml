types:
  Client: {role: client}
  Request:
    zero: "Request{context: NoContext{}}"
    context: x.context
    spelled: x.Context()
  Response: {role: HTTP}
  ResponseWriter: {request: true}
  ServeMux: {zero: "ServeMux{handlers: list()}"}
  Server: {zero: 'Server{".Serve": serve}'}
variables:
  DefaultClient: "Client{}"
  DefaultTransport: 'Transport{".RoundTrip": Transport.RoundTrip}'
functions:
  NewRequest(method, url, body):
    returns: ["Request{context: NoContext{}, Method: method}"]
  NewRequestWithContext(ctx, method, url, body):
    returns: ["Request{context: ctx, Method: method}"]
  Request.WithContext, Request.Clone(r, ctx):
    returns: ["Request{context: ctx, Method: r.Method}"]
  Request.Context(r):
    returns: [r.context]

  Get(url):
    same: Client.Get(DefaultClient, url)
  Head(url):
    same: Client.Head(DefaultClient, url)
  Post(url, kind, body):
    same: Client.Post(DefaultClient, url, kind, body)
  PostForm(url, form):
    same: Client.PostForm(DefaultClient, url, form)
  Client.Get(c, url):
    same: 'Client.Do(c, Request{context: NoContext{}, Method: "GET"})'
  Client.Head(c, url):
    same: 'Client.Do(c, Request{context: NoContext{}, Method: "HEAD"})'
  Client.Post, Client.PostForm(c, url, ...):
    same: 'Client.Do(c, Request{context: NoContext{}, Method: "POST"})'
  Client.Do(c, r):
    # The limit is zero for a client that has no timeout.
    under: ["Timeout{limit: c.Timeout}"]
    same: RoundTripper.RoundTrip(or(c.Transport, DefaultTransport), r)
  RoundTripper.RoundTrip(t, r):
    does: ["unless(t.RoundTrip(r), HTTP{context: r.context, limit: _, verb: r.Method})"]
  Transport.RoundTrip(t, r):
    does: ["HTTP{context: r.context, limit: t.ResponseHeaderTimeout, verb: r.Method}"]
  Transport.Clone(t):
    returns: [t]

  Handler.ServeHTTP(h, w, r):
    does: ["unless(h.ServeHTTP(w, r), Call{context: r.context})"]
  HandlerFunc.ServeHTTP(f, w, r):
    does: ["unless(f(w, r), Call{context: r.context})"]
  incoming():
    returns: ["with(_, Request{context: Served{}})"]
  Handle, HandleFunc(route, handler):
    same: register(nil, "", route, handler)
  register(router, prefix, route, handler):
    under: ["Entry{on: router, prefix: prefix, route: route}"]
    does: ["handler.ServeHTTP(_, incoming())"]
  NewServeMux():
    returns: ["ServeMux{handlers: list()}"]
  ServeMux.Handle, ServeMux.HandleFunc(mux, route, handler):
    same: register(mux, "", route, handler)
    updates: {mux: "with(mux, ServeMux{handlers: concat(mux.handlers, list(handler))})"}
  ServeMux.ServeHTTP(mux, w, r):
    does: ["Dispatch{on: mux, arguments: list(w, r)}"]
    same: Handler.ServeHTTP(mux.handlers[_], w, r)
  ServeMux.Handler(mux, r): {}
  StripPrefix(prefix, handler):
    returns: [handler]
  MaxBytesHandler(handler, n):
    returns: [handler]
  Error, NotFound, Redirect, ServeContent, ServeFile, ServeFileFS(...): {}

  TimeoutHandler(handler, d, message):
    returns: ["bind(serveWithin, d, handler)"]
  serveWithin(d, handler, w, r):
    under: ["Timeout{limit: d, context: Derived{parent: r.context, limit: d}}"]
    same: "Handler.ServeHTTP(handler, w, with(r, Request{context: Derived{parent: r.context, limit: d}}))"
  # A server is followed into its handler only for the sake of its WriteTimeout.
  serve(server):
    under: ["Entry{}"]
    does: ["when(server.WriteTimeout, server.Handler, nil).ServeHTTP(_, with(_, Request{context: Served{limit: server.WriteTimeout}}))"]
  ListenAndServe, Serve(address, handler):
    does: ["Serve{on: handler}"]
  ListenAndServeTLS(address, cert, key, handler):
    does: ["Serve{on: handler}"]
  Server.ListenAndServe, Server.ListenAndServeTLS, Server.Serve, Server.ServeTLS(server, ...):
    does: ["Serve{on: server.Handler}"]
  Server.Shutdown(server, ctx): {}
  ResponseController.SetWriteDeadline(rc, t):
    does: ["Extend{}"]
