package unboundedwait

import (
	"context"
	"net/http"
	"time"

	"github.com/Jeffail/tunny"
	"github.com/Workiva/go-datastructures/queue"
	pond1 "github.com/alitto/pond"
	"github.com/alitto/pond/v2"
	"github.com/cilium/workerpool"
	"github.com/panjf2000/ants/v2"
	"github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

func antsBad(size int, task func(any)) http.HandlerFunc {
	workers, _ := ants.NewPoolWithFunc(size, task, ants.WithPreAlloc(true))
	return func(w http.ResponseWriter, r *http.Request) {
		workers.Invoke(r.URL.Path) // want `wait for room in workers .* WithMaxBlockingTasks`
	}
}

func antsOK(task func()) http.HandlerFunc {
	workers, _ := ants.NewPool(8, ants.WithOptions(ants.Options{Nonblocking: true}))
	return func(w http.ResponseWriter, r *http.Request) { workers.Submit(task) }
}

func antsConfiguredOK(waiters int, task func()) http.HandlerFunc {
	workers, _ := ants.NewMultiPool(2, 8, ants.RoundRobin, ants.WithMaxBlockingTasks(waiters))
	return func(w http.ResponseWriter, r *http.Request) { workers.Submit(task) }
}

func pondSizedBad(task func()) http.HandlerFunc {
	workers := pond.NewPool(4, pond.WithQueueSize(100))
	return func(w http.ResponseWriter, r *http.Request) {
		workers.Submit(task) // want `wait for room in workers`
	}
}

func pond1Bad(workers *pond1.WorkerPool, task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		workers.Submit(task) // want `TrySubmit`
	}
}

func pond1OK(workers *pond1.WorkerPool, task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { workers.TrySubmit(task) }
}

func tunnyBad(workers *tunny.Pool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		workers.Process(r.URL.Path) // want `ProcessCtx`
	}
}

func tunnyOK(workers *tunny.Pool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		workers.ProcessCtx(r.Context(), r.URL.Path)
		workers.ProcessTimed(r.URL.Path, time.Second)
		if workers.QueueLength() < 32 {
			workers.Process(r.URL.Path)
		}
	}
}

func concBad(task func() error) http.HandlerFunc {
	workers := pool.New().WithMaxGoroutines(4).WithErrors()
	return func(w http.ResponseWriter, r *http.Request) {
		workers.Go(task) // want `cannot give up`
	}
}

func ciliumBad(task func(context.Context) error) http.HandlerFunc {
	workers := workerpool.New(4, workerpool.WithResultCallback(func(workerpool.Result) {}))
	return func(w http.ResponseWriter, r *http.Request) {
		workers.Submit("task", task) // want `cannot give up`
	}
}

func ringBufferBad(jobs *queue.RingBuffer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		jobs.Put(r.URL.Path) // want `Offer`
	}
}

func requestsOwnGroupOK(task func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var g errgroup.Group
		g.SetLimit(2)
		for range 10 {
			g.Go(task)
		}
		g.Wait()
	}
}

func rateBad(lifetime context.Context, limiter *rate.Limiter) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := limiter.Wait(lifetime); err != nil { // want `cannot give up`
			return
		}
	}
}

func rateOK(limiter *rate.Limiter) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { limiter.Wait(r.Context()) }
}
