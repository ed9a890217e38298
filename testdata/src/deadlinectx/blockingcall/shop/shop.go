package shop

import (
	"database/sql"
	"fmt"
	"net/http"

	"fixtures/deadlinectx/blockingcall/rates"
	"fixtures/deadlinectx/blockingcall/shelves" // want `^5 functions of package shelves .* on 6 paths`
)

type Shop struct {
	books *shelves.Store
	db    *sql.DB
}

func (s *Shop) ListBad(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, s.books.Count(), s.books.Titles(), shelves.Reachable(s.books))
}

func (s *Shop) RemoveBad(w http.ResponseWriter, r *http.Request) {
	if id := r.PathValue("id"); s.books.Has(id) {
		s.books.Remove(id)
	}
	fmt.Fprint(w, s.books.Count())
}

func (s *Shop) SilencedOK(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, s.books.Count()) //resillint:ignore blocking-call this call is left out of the count
}

func (s *Shop) InScopeBad(w http.ResponseWriter, r *http.Request) {
	var n int
	s.books.DB.Get(&n, "SELECT count(*) FROM orders") // want `call GetContext`
	fmt.Fprint(w, n)
}

func (s *Shop) QuoteBad(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, rates.Postage(s.db)) // want `in rates.Postage .*2 calls here`
	fmt.Fprint(w, rates.Tax(s.db))     // want `in rates.Tax .*1 call here`
}

func (s *Shop) SameCauseBad(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, rates.Postage(s.db))
}
