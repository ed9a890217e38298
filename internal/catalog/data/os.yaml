functions:
  Exit(code): {exits: true}
  IsTimeout(err): {errors: trait Timeout}
  Process.Kill(p):
    does: ["Cancel{on: p}"]
  Process.Signal(p, signal):
    does: ["Cancel{on: p}"]
