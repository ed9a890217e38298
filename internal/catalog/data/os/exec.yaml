functions:
  Command(name, args):
    returns: ["Cmd{context: NoContext{}, Process: Process{}}"]
  CommandContext(ctx, name, args):
    returns: ["Cmd{context: ctx, Process: Process{}}"]
  Cmd.Run, Cmd.Output, Cmd.CombinedOutput, Cmd.Wait(c):
    does: ["Exec{context: c.context, on: c.Process}"]
