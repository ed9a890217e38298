functions:
  New():
    returns: ["List{}"]
  List.PushBack, List.PushFront(l, item):
    does: ['Enqueue{on: l, unbounded: true, form: "container"}']
  List.Remove, List.Init(l, ...):
    does: ["Dequeue{on: l}"]
  List.Len(l):
    does: ["Level{on: l}"]
