functions:
  Subscriber.Receive(sub, ctx, handler):
    under: ["Entry{}"]
    does: ["handler(_, _)"]
