// Package built appends to lists that are results, beside some that are backlogs.
package built

import (
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"

	"fixtures/unboundedqueue/growingqueue/built/table"
)

func NoLockOK(rows <-chan string, t *table.Table) {
	for row := range rows {
		t.Add(row)
	}
}

func LockedBad(rows <-chan string, t *table.Shared) {
	for row := range rows {
		t.Add(row) // want `adds to Shared.rows`
	}
}

type Database interface{ Rows() <-chan string }

func QueryResultOK(db Database, t *table.Shared) {
	for row := range db.Rows() {
		t.Add(row)
	}
}

type Reply struct{ Fields []string }

func (reply *Reply) FillOK(c *gin.Context, field string) {
	reply.Fields = append(reply.Fields, c.Query(field))
}

func DeleteBad(w http.ResponseWriter, r *http.Request) {
	table.Delete(r.URL.Path) // want `adds to Shared.rows`
}

func SameQueueAgain(w http.ResponseWriter, r *http.Request) { table.Delete(r.URL.RawQuery) }

type Stages struct {
	mu   sync.Mutex
	seen []any
}

func (s *Stages) NoteOK(outcome any, w http.ResponseWriter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = append(s.seen, outcome)
}
