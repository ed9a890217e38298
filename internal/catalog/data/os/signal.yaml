functions:
  # The signal is a caller of sorts, so the context is not taken for a root.
  NotifyContext(ctx, signals):
    returns: ["Signalled{}"]
