types:
  ServerStream: &served {request: true, role: served}
  ClientStream: *served
  BidiStream: *served
  StreamingHandlerConn: *served
  Request: *served
functions:
  NewUnaryHandler, NewUnaryHandlerSimple, NewClientStreamHandler, NewClientStreamHandlerSimple, NewBidiStreamHandler(route, handler, options):
    under: ["Entry{route: route}"]
    does: ["handler(Served{}, _)"]
  NewServerStreamHandler, NewServerStreamHandlerSimple(route, handler, options):
    under: ["Entry{route: route}"]
    does: ["handler(Served{}, _, _)"]
  Client.CallUnary(client, ctx, request):
    does: ["RPC{context: ctx, limit: _}"]
  Client.*(client, ctx, ...):
    does: ["RPC{context: ctx, streams: true}"]
