# A time is known by how long after now it is.
functions:
  Now():
    returns: ["Time{after: 0}"]
  Time.Add(t, d):
    returns: ["Time{after: t.after + d}"]
  Sleep(d):
    does: ["Sleep{limit: d}"]
  After(d):
    returns: ["Channel{after: d}"]
  Tick(d):
    returns: ["Channel{after: d, ticks: true}"]
  NewTimer(d):
    returns: ["Timer{C: After(d)}"]
  NewTicker(d):
    returns: ["Ticker{C: Tick(d)}"]
  Timer.Reset(t, d):
    updates: {t: "with(t, Timer{C: After(d)})"}
  AfterFunc(d, f):
    under: ["Goroutine{after: d}"]
    does: [f()]
