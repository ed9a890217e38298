functions:
  WaitGroup.Go(wg, f):
    under: ["Goroutine{signals: list(wg)}"]
    does: [f()]
  WaitGroup.Done(wg):
    does: ["Signal{on: wg}"]
  WaitGroup.Wait(wg):
    does: ["Join{on: wg}"]
  Once.Do(once, f):
    under: ["Once{on: once}"]
    does: [f()]
  OnceFunc, OnceValue, OnceValues(f):
    returns: ["bind(once, Once{}, f)"]
  once(guard, f):
    under: [guard]
    same: f()
