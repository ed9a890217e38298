functions:
  WithLabels(ctx, labels):
    returns: [ctx]
  Do(ctx, labels, f):
    does: [f(ctx)]
  Label, ForLabels, SetGoroutineLabels(ctx, ...): {}
