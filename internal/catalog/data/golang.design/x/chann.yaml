functions:
  New(options):
    returns: ["make(options)"]
    does: ["Allocate{unbounded: make(options).unbounded}"]
  make(options):
    returns: ["merge(Channel{unbounded: true}, options)"]
  Cap(n):
    returns: ["Option{unbounded: n < 0}"]
    does: ["Allocate{capacity: n, size: _}"]
  Chann.In(c):
    returns: [c]
  Chann.Len(c):
    does: ["Level{on: c}"]
