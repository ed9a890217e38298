functions:
  NewTask(ctx, name):
    returns: [ctx]
  WithRegion(ctx, name, f):
    does: [f()]
  Log, Logf, StartRegion(ctx, ...): {}
