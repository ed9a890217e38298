// Package background has helpers that start goroutines for their callers.
package background

func Go(task func()) {
	go func() {
		defer func() { recover() }()
		task()
	}()
}

type Limited struct{ Slots chan struct{} }

func (l *Limited) TryGo(task func()) bool {
	select {
	case l.Slots <- struct{}{}:
	default:
		return false
	}
	Go(func() {
		defer func() { <-l.Slots }()
		task()
	})
	return true
}

type Notifier struct{ Events chan string }

func (n *Notifier) Notify(event string) {
	go func() { n.Events <- event }()
}
