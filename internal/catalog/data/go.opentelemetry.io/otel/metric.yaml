functions:
  Int64Counter.Add, Float64Counter.Add, Int64UpDownCounter.Add, Float64UpDownCounter.Add(...): {}
  Int64Histogram.Record, Float64Histogram.Record, Int64Gauge.Record, Float64Gauge.Record(...): {}
