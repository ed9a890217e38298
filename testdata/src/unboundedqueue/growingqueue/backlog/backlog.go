// Package backlog has queues that are harmless until something endless feeds them.
package backlog

import "sync"

type Queue[T any] struct {
	mu    sync.Mutex
	items []T
}

func (q *Queue[T]) Push(item T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, item)
}

func (q *Queue[T]) Pop() (item T, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.items) == 0 {
		return item, false
	}
	item, q.items = q.items[0], q.items[1:]
	return item, true
}

func (q *Queue[T]) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.items)
}

type Bounded struct {
	Limit int
	items []string
}

func (b *Bounded) Push(item string) {
	if b.Limit > 0 && len(b.items) >= b.Limit {
		return
	}
	b.items = append(b.items, item)
}

func (b *Bounded) Pop() string {
	item := b.items[0]
	b.items = b.items[1:]
	return item
}
