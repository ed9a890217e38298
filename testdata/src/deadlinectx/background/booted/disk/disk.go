// Package disk implements app.Store without a context.
package disk

import (
	"context"
	"database/sql"
)

type Store struct{ DB *sql.DB }

func (s Store) Load() error { return s.DB.PingContext(context.Background()) }
