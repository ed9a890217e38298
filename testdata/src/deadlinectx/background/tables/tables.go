// Package tables has helpers that take no context.
package tables

import (
	"context"
	"database/sql"
	"time"
)

type Table struct {
	DB     *sql.DB
	Source interface {
		Name(context.Context) (string, error)
	}
}

func (t *Table) Count() (n int, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	err = t.DB.QueryRowContext(ctx, "SELECT count(*) FROM carts").Scan(&n)
	return n, err
}

func (t *Table) Clear() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, err := t.DB.ExecContext(ctx, "DELETE FROM carts")
	return err
}

func (t *Table) Title() (string, error) { return t.Source.Name(context.Background()) }

func (t *Table) Label(given string) (string, error) {
	if given == "" {
		return t.Source.Name(context.Background())
	}
	return given, nil
}
