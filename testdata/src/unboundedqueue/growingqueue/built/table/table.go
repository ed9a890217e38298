// Package table has lists that their users build.
package table

import "sync"

type Table struct{ rows []string }

func (t *Table) Add(row string) { t.rows = append(t.rows, row) }

func (t *Table) Take() (row string) {
	row, t.rows = t.rows[0], t.rows[1:]
	return row
}

type Shared struct {
	mu   sync.Mutex
	rows []string
}

func (s *Shared) Add(row string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rows = append(s.rows, row)
}

func (s *Shared) Take() (row string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	row, s.rows = s.rows[0], s.rows[1:]
	return row
}

var deletions Shared

func Delete(row string) { deletions.Add(row) }
