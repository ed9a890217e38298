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
  Cond.Wait(c):
    does: ['Enqueue{on: c, form: "park"}']
  Mutex.TryLock, RWMutex.TryLock(m):
    does: ["Claim{}"]
  Map.LoadOrStore(m, key, value):
    does: ["Claim{taken: true}"]
