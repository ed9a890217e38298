functions:
  Subscription.Receive(sub, ctx, handler):
    under: ["Entry{}"]
    does: ["handler(_, _)"]
