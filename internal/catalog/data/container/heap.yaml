functions:
  Push(heap, item):
    does: ['Enqueue{on: heap, unbounded: true, form: "container"}']
  Pop, Remove(heap, ...):
    does: ["Dequeue{on: heap}"]
