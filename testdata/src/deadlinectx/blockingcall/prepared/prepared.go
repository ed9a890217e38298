// Package prepared prepares statements without a context.
package prepared

import (
	"context"
	"database/sql"
	"net/http"
)

var db *sql.DB

func RunsUnderContextOK(ctx context.Context, query string) error {
	statement, err := db.Prepare(query)
	if err != nil {
		return err
	}
	_, err = statement.ExecContext(ctx)
	return err
}

func InHandlerBad(w http.ResponseWriter, r *http.Request) {
	statement, err := db.Prepare("SELECT 1") // want `PrepareContext`
	if err == nil {
		statement.QueryRowContext(r.Context())
	}
}
