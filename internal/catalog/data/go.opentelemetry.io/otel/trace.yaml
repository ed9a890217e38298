functions:
  Tracer.Start(tracer, ctx, name, options):
    returns: [ctx]
  ContextWithSpan, ContextWithSpanContext, ContextWithRemoteSpanContext(ctx, span):
    returns: [ctx]
  SpanFromContext, SpanContextFromContext, LinkFromContext(ctx, ...): {}
