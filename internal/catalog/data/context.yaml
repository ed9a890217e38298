types:
  Context: {context: x, spelled: x}
functions:
  Background():
    returns: ['Root{label: "context.Background"}']
  TODO():
    returns: ['Root{label: "context.TODO"}']
  WithoutCancel(ctx):
    returns: ["Uncancel{parent: ctx}"]
  WithValue(ctx, key, value):
    returns: [ctx]
  WithCancel, WithCancelCause(ctx):
    same: derive(ctx, 0)
  WithTimeout(ctx, d):
    same: derive(ctx, d)
  WithTimeoutCause(ctx, d, cause):
    returns: ["with(derive(ctx, d), Any{cause: true})"]
    same: derive(ctx, d)
  WithDeadline(ctx, t):
    same: derive(ctx, t.after)
  WithDeadlineCause(ctx, t, cause):
    same: WithTimeoutCause(ctx, t.after, cause)
  derive(ctx, d):
    returns: ["Derived{parent: ctx, limit: d}", "bind(cancel, Derived{parent: ctx, limit: d})"]
  cancel(ctx):
    does: ["Cancel{on: ctx}"]
  AfterFunc(ctx, f):
    under: ["Goroutine{done: ctx}"]
    does: [f()]
  Context.Done(ctx):
    returns: ["Channel{done: ctx}"]
  Context.Err, Context.Deadline, Cause(ctx): {}
  Context.Value(ctx, key): {}
