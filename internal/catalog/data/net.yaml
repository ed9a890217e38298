types:
  Conn: {role: connection}
  TCPConn: {role: connection}
  UnixConn: {role: connection}
functions:
  Dial(network, address):
    returns: [connection()]
    does: ['Dial{context: NoContext{twin: "new(${net.Dialer}).DialContext($ctx, $0, $1)"}, limit: 0, network: network}']
  DialTimeout(network, address, d):
    returns: [connection()]
    does: ['Dial{context: NoContext{twin: "(&${net.Dialer}{Timeout: $2}).DialContext($ctx, $0, $1)"}, limit: d, network: network}']
  Dialer.Dial(dialer, network, address):
    same: Dialer.DialContext(dialer, NoContext{}, network, address)
  Dialer.DialContext(dialer, ctx, network, address):
    returns: [connection()]
    does: ["Dial{context: ctx, limit: or(dialer.Timeout, dialer.Deadline), network: network}"]
  DialTCP, DialUnix(...):
    returns: [connection()]
  Listener.Accept, TCPListener.Accept, TCPListener.AcceptTCP(l):
    returns: [connection()]
  ListenConfig.Listen, ListenConfig.ListenPacket(config, ctx, network, address): {}
  connection():
    returns: ["Conn{limit: 0, socket: true}"]

  Conn.Read, conn.Read(c, buffer):
    does: ["Read{on: c, limit: c.limit}"]
  PacketConn.ReadFrom(c, buffer):
    does: ["Read{on: c, limit: _}"]
  # Deadlines and Close are methods of the embedded conn.
  UDPConn.ReadFrom, UDPConn.ReadFromUDP, UDPConn.ReadFromUDPAddrPort(c, buffer):
    does: ['Read{on: c["conn"], limit: _}']
  Conn.SetDeadline, Conn.SetReadDeadline, PacketConn.SetDeadline, PacketConn.SetReadDeadline, conn.SetDeadline, conn.SetReadDeadline(c, t):
    updates: {c: "with(c, Conn{limit: _})"}
    does: ["Cancel{on: c, after: _}"]
  Conn.Close, PacketConn.Close, conn.Close(c):
    does: ["Cancel{on: c}"]

  LookupHost(host):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupHost($ctx, $0)"}}']
  LookupIP(host):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupIP($ctx, \"ip\", $0)"}}']
  LookupAddr(address):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupAddr($ctx, $0)"}}']
  LookupCNAME(host):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupCNAME($ctx, $0)"}}']
  LookupMX(name):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupMX($ctx, $0)"}}']
  LookupNS(name):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupNS($ctx, $0)"}}']
  LookupTXT(name):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupTXT($ctx, $0)"}}']
  LookupSRV(service, protocol, name):
    does: ['Lookup{context: NoContext{twin: "${net.DefaultResolver}.LookupSRV($ctx, $0, $1, $2)"}}']
  # Ports are looked up in a local file.
  Resolver.LookupPort(resolver, ctx, network, service): {}
  Resolver.*(resolver, ctx, ...):
    does: ["Lookup{context: ctx}"]
