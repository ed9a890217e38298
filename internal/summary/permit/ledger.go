package permit

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// An entry is a line of a path's ledger.
type entry struct {
	Hold
	status status
	take   *Take      // nil if owed
	move   model.Move // its Weight is what is still held
	at     *Point     // of the release
	by     manner     // of the release

	defers  int      // how many calls were deferred before it was taken
	parts   []Stray  // releases of other weights, which may add up
	escapes []*Point // the calls that were given its carrier
	guessed bool     // the path has taken a branch on a guess since

	releaser *model.Term // the func that came with it, or nil

	owner    *Point   // the goroutine that runs with it, or nil for the function's own
	lent     bool     // that goroutine did not take it, and may leave it to its starter
	stranded *Point   // where a goroutine that releases it on other paths has ended
	awaiting []*Point // goroutines that were started under it
}

type status uint8

const (
	held     status = iota
	released        // or passed on
	refused         // the acquire failed
	waived          // a wrapper saw no need to acquire
	owed            // a release with no acquire before it
)

func (e entry) alike(other entry) bool {
	return e.status == other.status && e.take == other.take && e.move.On.Identity() == other.move.On.Identity() &&
		(e.status != owed || e.at == other.at) &&
		(e.status != held || e.Hold.alike(other.Hold) && identical(e.move.Weight, other.move.Weight) &&
			len(e.parts) == len(other.parts) && e.stranded == other.stranded)
}

func (h Hold) alike(other Hold) bool {
	if (h.Exposed == nil) != (other.Exposed == nil) {
		return false
	}
	h.Exposed = other.Exposed
	return h == other
}

// holding returns the entries of the permits that s holds, to be changed in place.
func (s *state) holding() []*entry {
	var entries []*entry
	for i := range s.ledger {
		if s.ledger[i].status == held {
			entries = append(entries, &s.ledger[i])
		}
	}
	return entries
}

// permitsOf returns what s holds of the semaphore of a move.
func (s *state) permitsOf(move model.Move) []*entry {
	return slices.DeleteFunc(s.holding(), func(e *entry) bool { return !sameSemaphore(e.move, move) })
}

// find returns the latest entry with a status that is, or else may be, for the semaphore of a move.
func (s *state) find(st status, move model.Move) *entry {
	for _, match := range []func(a, b model.Move) bool{sameSemaphore, mayBeSame} {
		for i := len(s.ledger) - 1; i >= 0; i-- {
			if e := &s.ledger[i]; e.status == st && match(e.move, move) {
				return e
			}
		}
	}
	return nil
}

// has reports whether an entry with a status is surely for the semaphore of a move.
func (s *state) has(st status, move model.Move) bool {
	e := s.find(st, move)
	return e != nil && sameSemaphore(e.move, move)
}

// enter adds an entry, in the place of what earlier acquires of its semaphore have left.
func (s *state) enter(e entry) {
	s.guess = nil
	s.ledger = append(slices.DeleteFunc(s.ledger, func(old entry) bool {
		return old.status != held && old.status != owed && (old.take == e.take || sameSemaphore(old.move, e.move))
	}), e)
}

// move enters a move in the ledger.
func (w *walk) move(s *state, move model.Move, at *Point, m manner) {
	if w.takes(move, m) {
		w.acquire(s, move, at, m)
	} else {
		w.release(s, move, at, m)
	}
}

// end closes an entry.
func (e *entry) end(end End) {
	end.Hold, end.guessed, e.status = e.Hold, e.guessed, released
	if !slices.Contains(e.take.Ends, end) {
		e.take.Ends = append(e.take.Ends, end)
	}
}

// lose closes the entry of a permit that is still held, unless something else explains that.
func (w *walk) lose(e *entry, end End) {
	switch {
	case len(e.parts) > 0:
		if len(e.parts) == 1 && end.Kind != Returned && !e.parts[0].At.repeats(e.take.At) {
			w.found.Strays = append(w.found.Strays, e.parts[0])
		}
		end.Kind = Passed
	case e.stranded != nil && end.Kind != Returned:
		end.Kind, end.At = Stranded, e.stranded
	}
	e.end(end)
}
