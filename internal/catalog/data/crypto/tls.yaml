types:
  Conn: {role: connection}
functions:
  Client, Server(conn, config):
    returns: [conn]
  Dial(network, address, config):
    # The twin returns a net.Conn, so there is no fix that keeps the types.
    same: dial(NoContext{}, 0)
  DialWithDialer(dialer, network, address, config):
    same: dial(NoContext{}, or(dialer.Timeout, dialer.Deadline))
  Dialer.Dial(d, network, address):
    same: Dialer.DialContext(d, NoContext{}, network, address)
  Dialer.DialContext(d, ctx, network, address):
    same: dial(ctx, or(d.NetDialer.Timeout, d.NetDialer.Deadline))
  dial(ctx, limit):
    returns: ['call(from("net", "connection"))']
    does: ["Handshake{context: ctx, limit: limit}"]

  Conn.Handshake(c):
    same: Conn.HandshakeContext(c, NoContext{})
  Conn.HandshakeContext(c, ctx):
    does: ["Handshake{context: ctx, on: c, limit: c.limit}"]
  Conn.Read(c, buffer):
    does: ["Read{on: c, limit: c.limit}"]
  Conn.SetDeadline, Conn.SetReadDeadline(c, t):
    updates: {c: "with(c, Conn{limit: _})"}
    does: ["Cancel{on: c, after: _}"]
  Conn.Close(c):
    does: ["Cancel{on: c}"]
