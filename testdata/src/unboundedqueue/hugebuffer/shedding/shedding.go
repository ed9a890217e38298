// Package shedding has buffers whose producers give up when they are full.
package shedding

type repair struct{ key string }

type tile struct{ pixels [256]uint32 }

type mender struct {
	paths, bodies, spare, audit chan string
	ids                         chan int
	tiles                       chan tile
	shared                      chan *tile
	lanes                       []chan repair
}

func (m *mender) offer(path string, lane chan<- repair) {
	select {
	case m.paths <- path:
	case m.bodies <- path:
	case m.ids <- len(path):
	case m.tiles <- tile{}:
	case m.shared <- new(tile):
	case lane <- repair{path}:
	default:
	}
	m.audit <- path
}

func (m *mender) holdsLittleOK() {
	m.paths = make(chan string, 100_000)
	m.ids = make(chan int, 1_000_000)
	m.lanes = append(m.lanes, make(chan repair, 100_000))
}

func (m *mender) holdsTooMuchBad() {
	m.bodies = make(chan string, 200_000) // want `200000 slots .* before any load is shed`
	m.tiles = make(chan tile, 70_000)     // want `68.4 MiB`
	m.shared = make(chan *tile, 100_000)  // want `100000 slots`
}

func (m *mender) othersShedBad() {
	m.spare = make(chan string, 100_000) // want `before producers feel it`
	m.audit = make(chan string, 100_000) // want `before producers feel it`
}
