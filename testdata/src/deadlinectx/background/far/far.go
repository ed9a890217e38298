package far

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"net/http"

	"fixtures/deadlinectx/background/tables"
)

type Site struct {
	db     *sql.DB
	table  *tables.Table
	opened bool
}

func (s *Site) total() (int, error) {
	return s.table.Count() // want `context.Background .*1 call here`
}

func (s *Site) BoundedReadBad(w http.ResponseWriter, r *http.Request) {
	n, err := s.total()
	fmt.Fprint(w, n, err)
}

func (s *Site) BoundedChangeOK(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, s.table.Clear())
}

func (s *Site) UnknownCalleeBad(w http.ResponseWriter, r *http.Request) {
	title, err := s.table.Title() // want `context.Background`
	fmt.Fprint(w, title, err)
}

func (s *Site) OccasionalUnknownCalleeOK(w http.ResponseWriter, r *http.Request) {
	label, err := s.table.Label(r.Host)
	fmt.Fprint(w, label, err)
}

func (s *Site) probe() error { return s.db.PingContext(context.Background()) }
func (s *Site) open() error  { return s.probe() }

func (s *Site) lazily() *sql.DB {
	if !s.opened {
		if err := s.open(); err != nil {
			log.Print(err)
		}
	}
	return s.db
}

func (s *Site) LazySetUpOK(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, s.lazily().Stats()) }
