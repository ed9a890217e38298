// Package shelves is a storage layer with no contexts.
package shelves

import "github.com/jmoiron/sqlx"

type Store struct{ DB *sqlx.DB }

func (s *Store) Count() (n int) {
	s.DB.Get(&n, "SELECT count(*) FROM books")
	return n
}

func (s *Store) Titles() (titles []string) {
	s.DB.Select(&titles, "SELECT title FROM books")
	return titles
}

func (s *Store) Has(id string) bool {
	return s.DB.QueryRow("SELECT 1 FROM books WHERE id = $1", id).Err() == nil
}

func (s *Store) Remove(id string) { s.DB.MustExec("DELETE FROM books WHERE id = $1", id) }

func Reachable(s *Store) bool { return s.DB.Ping() == nil }
