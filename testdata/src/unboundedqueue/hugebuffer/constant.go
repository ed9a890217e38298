package hugebuffer

import (
	"flag"
	"math"
	"net/http"

	"fixtures/unboundedqueue/hugebuffer/mailbox"
)

type event struct{ id, at int64 }

type tile [32 << 10]byte

var eventsBad = make(chan event, 100_000) // want `100000 slots \(1.5 MiB\) stands in for no limit`

var eventsOK = make(chan event, 99_999)

func maxIntBad() chan int {
	return make(chan int, math.MaxInt32) // want `2147483647 slots \(16 GiB\)`
}

const tileBacklog = 4096

func largeElementsBad() chan tile {
	return make(chan tile, tileBacklog) // want `4096 slots \(128 MiB\)`
}

func pointersOK() chan *tile { return make(chan *tile, 4096) }

func arithmeticBad() chan string {
	perWorker := 50_000
	return make(chan string, 8*perWorker) // want `400000 slots`
}

var backlog = 1 << 20

func variableBad() chan string {
	return make(chan string, backlog) // want `1048576 slots`
}

func zeroSizeOK() chan [0]int { return make(chan [0]int, 1<<30) }

var depth = flag.Int("depth", 1_000_000, "the operator's choice")

func flagOK() chan string { return make(chan string, *depth) }

func sizedForSendersOK(shards []string) chan string { return make(chan string, len(shards)) }

func constructorBad() *mailbox.Box[event] {
	return mailbox.New[event](5_000_000) // want `5000000 slots`
}

func constructorOK() *mailbox.Box[event] { return mailbox.New[event](500) }

func zeroSizeConstructorOK() *mailbox.Box[struct{}] { return mailbox.New[struct{}](5_000_000) }

func configBad() chan string {
	return mailbox.FromConfig(mailbox.Config{Depth: 250_000}) // want `250000 slots`
}

func optionBad() chan string {
	return mailbox.FromOptions(mailbox.WithDepth(250_000)) // want `250000 slots`
}

func optionOK() chan string { return mailbox.FromOptions() }

func perRequestBad(w http.ResponseWriter, r *http.Request) {
	tiles := make(chan tile, 128) // want `each request to perRequestBad allocates a channel of 128 slots \(4 MiB\)`
	close(tiles)
}

func perRequestOK(w http.ResponseWriter, r *http.Request) {
	tiles := make(chan tile, 8)
	close(tiles)
}

func importedPerRequestBad(w http.ResponseWriter, r *http.Request) {
	close(mailbox.Subscribe()) // want `each request .* 8192 slots \(8 MiB\)`
}

func onceAtStartOK() http.HandlerFunc {
	blocks := mailbox.Subscribe()
	return func(w http.ResponseWriter, r *http.Request) { _ = len(blocks) }
}

type lazy struct{ tiles chan tile }

func (l *lazy) madeOnceOK(w http.ResponseWriter, r *http.Request) {
	if l.tiles == nil {
		l.tiles = make(chan tile, 256)
	}
}

func rebuildAfterFailureOK(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		close(mailbox.Subscribe())
	}
}
