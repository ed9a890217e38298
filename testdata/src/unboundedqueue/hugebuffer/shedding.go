package hugebuffer

import (
	"net/http"

	"fixtures/unboundedqueue/hugebuffer/mailbox"
)

type repair struct{ key string }

type mender struct {
	paths, spare, audit chan string
	ids                 chan int
	tiles               chan [1024]byte
	urgent              chan repair
	lanes               []chan repair
}

func (m *mender) offer(path string, lane chan<- repair) {
	select {
	case m.paths <- path:
	case m.ids <- len(path):
	case m.tiles <- [1024]byte{}:
	case lane <- repair{path}:
	default:
	}
	m.audit <- path
	m.urgent <- repair{path}
}

func (m *mender) shedsOK() { m.paths = make(chan string, 100_000) }

func (m *mender) shedsSuchItemsOK() { m.lanes = append(m.lanes, make(chan repair, 150_000)) }

func (m *mender) shedsTooLateBad() {
	m.ids = make(chan int, 200_000)          // want `200000 slots`
	m.tiles = make(chan [1024]byte, 100_000) // want `97.7 MiB`
}

func (m *mender) othersShedBad() {
	m.spare = make(chan string, 100_000)  // want `100000 slots`
	m.audit = make(chan string, 100_000)  // want `100000 slots`
	m.urgent = make(chan repair, 100_000) // want `100000 slots`
}

func rebuildAfterFailureOK(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		close(mailbox.Subscribe())
	}
}
