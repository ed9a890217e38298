functions:
  WithClientTrace(ctx, trace):
    returns: [ctx]
  ContextClientTrace(ctx): {}
