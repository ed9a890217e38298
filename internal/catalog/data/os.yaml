functions:
  Exit(code): {exits: true}
  Process.Kill(p):
    does: ["Cancel{on: p}"]
  Process.Signal(p, signal):
    does: ["Cancel{on: p}"]
