package growingqueue

import (
	"context"
	"net/http"
	"time"

	"github.com/Workiva/go-datastructures/queue"
	"github.com/alitto/pond/v2"
	"github.com/bytedance/gopkg/lang/channel"
	"github.com/bytedance/gopkg/util/gopool"
	"github.com/eapache/channels"
	ring "github.com/eapache/queue"
	"github.com/enriquebris/goconcurrentqueue"
	"github.com/gammazero/deque"
	"github.com/gammazero/workerpool"
	"github.com/hashicorp/memberlist"
	"github.com/smallnest/chanx"
	"golang.design/x/chann"
)

func workerpoolBad(pool *workerpool.WorkerPool, task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		pool.Submit(task) // want `adds to pool with no limit, .* check WaitingQueueSize`
	}
}

func workerpoolOK(pool *workerpool.WorkerPool, task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if pool.WaitingQueueSize() < 100 {
			pool.Submit(task)
		}
	}
}

func requestsOwnPoolOK(task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		pool := workerpool.New(2)
		pool.Submit(task)
		pool.StopWait()
	}
}

func pondTryWithoutSizeBad(task func()) http.HandlerFunc {
	pool := pond.NewPool(4, pond.WithNonBlocking(true))
	return func(w http.ResponseWriter, r *http.Request) {
		pool.TrySubmit(task) // want `WithQueueSize`
	}
}

func pondSubpoolBad(task func()) http.HandlerFunc {
	pool := pond.NewPool(4, pond.WithQueueSize(pond.Unbounded)).NewSubpool(2)
	return func(w http.ResponseWriter, r *http.Request) {
		pool.NewGroup().Submit(task) // want `with no limit`
	}
}

func pondDefaultPoolBad(task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		pond.Submit(task) // want `with no limit`
	}
}

func pondOK(size int, task func()) http.HandlerFunc {
	pool := pond.NewPool(4, pond.WithQueueSize(size)).NewSubpool(2)
	return func(w http.ResponseWriter, r *http.Request) { pool.TrySubmit(task) }
}

func gopoolBad(task func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		gopool.CtxGo(r.Context(), task) // want `with no limit`
	}
}

func nonBlockBad() http.HandlerFunc {
	events := channel.New(channel.WithSize(10), channel.WithNonBlock())
	return func(w http.ResponseWriter, r *http.Request) {
		events.Input(r.URL.Path) // want `adds to events`
	}
}

func timeoutInFrontBad(events *chanx.UnboundedChan[string]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select { // want `with no limit`
		case events.In <- r.URL.Path:
		case <-time.After(time.Second):
		}
	}
}

var infinite = channels.NewInfiniteChannel()

func Publish(event string) {
	infinite.In() <- event // want `infinite is an unbounded channel`
}

func finiteUseOK(ctx context.Context, names []string) {
	todo := chanx.NewUnboundedChan[string](ctx, 8)
	for _, name := range names {
		todo.In <- name
	}
}

func infiniteRingBad() http.HandlerFunc {
	var events channels.Channel = channels.NewRingChannel(channels.Infinity)
	return func(w http.ResponseWriter, r *http.Request) {
		events.In() <- r.URL.Path // want `with no limit`
	}
}

func ringOK() http.HandlerFunc {
	events := channels.NewRingChannel(128)
	return func(w http.ResponseWriter, r *http.Request) { events.In() <- r.URL.Path }
}

func channBad() http.HandlerFunc {
	events := chann.New[string]()
	return func(w http.ResponseWriter, r *http.Request) {
		events.In() <- r.URL.Path // want `adds to events`
	}
}

func channOK() http.HandlerFunc {
	events := chann.New[string](chann.Cap(16))
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case events.In() <- r.URL.Path:
		default:
		}
	}
}

func hintBad() http.HandlerFunc {
	jobs := queue.New(100)
	return func(w http.ResponseWriter, r *http.Request) {
		jobs.Put(r.URL.Path) // want `NewRingBuffer`
	}
}

func fifoBad() http.HandlerFunc {
	var jobs goconcurrentqueue.Queue = goconcurrentqueue.NewFIFO()
	return func(w http.ResponseWriter, r *http.Request) {
		jobs.Enqueue(r.URL.Path) // want `NewFixedFIFO`
	}
}

func fixedFIFOOK() http.HandlerFunc {
	var jobs goconcurrentqueue.Queue = goconcurrentqueue.NewFixedFIFO(100)
	return func(w http.ResponseWriter, r *http.Request) { jobs.Enqueue(r.URL.Path) }
}

func broadcastsBad(gossip *memberlist.TransmitLimitedQueue, b memberlist.Broadcast) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		gossip.QueueBroadcast(b) // want `Prune`
	}
}

type containers struct {
	deque deque.Deque[string]
	ring  *ring.Queue
}

func (c *containers) drain() (string, any) { return c.deque.PopFront(), c.ring.Remove() }

func (c *containers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.deque.PushBack(r.URL.Path) // want `adds to containers.deque`
	c.ring.Add(r.URL.Path)       // want `adds to containers.ring`
}
