functions:
  Command(name, args):
    returns: ["Cmd{context: NoContext{}, program: name, verb: args[0], Process: Process{}}"]
  CommandContext(ctx, name, args):
    returns: ["Cmd{context: ctx, Process: Process{}}"]
  Cmd.Run, Cmd.Output, Cmd.CombinedOutput, Cmd.Wait(c):
    does: ["Exec{context: c.context, on: c.Process, program: c.program, verb: c.verb}"]
