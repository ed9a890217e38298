// Package effects shows what summaries know of calls.
package effects

import (
	"context"
	"sync"
	"time"

	"fixtures/summary/client"
)

func Symbolic(ctx context.Context, p client.Pinger) error { // want Symbolic:`Call\{.*callee: \$1, context: \$0.*method: "Ping"`
	return p.Ping(ctx)
}

func Resolved(ctx context.Context) error { // want Resolved:`Timeout\{limit: 7\}.* HTTP\{context: \$0`
	return Symbolic(ctx, client.New(7))
}

type embedding struct{ client.Pinger }

func Promoted(ctx context.Context) error { // want Promoted:`Timeout\{limit: 8\}.* HTTP\{context: \$0`
	return Symbolic(ctx, embedding{client.New(8)})
}

type napper struct{ d time.Duration }

func (n napper) nap() { time.Sleep(n.d) }

func constrained[T interface{ nap() }](n T) { n.nap() }

func Generic() { constrained(napper{3}) } // want Generic:`Sleep\{limit: 3[,}]`

func ping(n int) {
	if n > 0 {
		pong(n - 1)
	}
	time.Sleep(1)
}

func pong(n int) {
	time.Sleep(2)
	ping(n)
}

func Recursive() { pong(5) } // want Recursive:`(?s)Sleep\{limit: 2[,}].*Sleep\{limit: 1[,}]`

func Iterated(all func(yield func(int) bool)) { // want Iterated:`looped.*Sleep\{limit: 4[,}]`
	for range all {
		time.Sleep(4)
	}
}

func start(wg *sync.WaitGroup) { wg.Go(func() { time.Sleep(5) }) }

func JoinedByCaller() { // want JoinedByCaller:`Goroutine\{joined: 1.*Sleep\{limit: 5[,}]`
	var wg sync.WaitGroup
	start(&wg)
	wg.Wait()
}

func Abandoned() { // want Abandoned:`Timeout\{abandons: 1, limit: 9\}.*Sleep\{limit: 6[,}]`
	done := make(chan struct{})
	go func() {
		time.Sleep(6)
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(9):
	}
}

func delayed(next func()) func() {
	return func() {
		next()
		time.Sleep(7)
	}
}

func Chained(f func()) func() { // want Chained:`^result 0 is effects.delayed\(\$0\)$`
	for _, wrap := range []func(func()) func(){delayed} {
		f = wrap(f)
	}
	return f
}
