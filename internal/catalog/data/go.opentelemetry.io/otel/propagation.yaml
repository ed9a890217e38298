functions:
  TextMapPropagator.Extract, TraceContext.Extract, Baggage.Extract(propagator, ctx, carrier):
    returns: [ctx]
  TextMapPropagator.Inject, TraceContext.Inject, Baggage.Inject(propagator, ctx, carrier): {}
