package deadlinectx_test

import (
	"fmt"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/testtree"
	"github.com/resillint/resillint/passes/deadlinectx"
)

// The rule reads only the drivers' names, so empty modules stand in for them.
const withDrivers = `
-- go.mod --
module example.com/m

go 1.26

%s
-- store.go --
package m

import (
	"context"
	"database/sql"
	"time"
	%s
)

func Prune(db *sql.DB) {
	for range time.Tick(time.Hour) {
		db.ExecContext(context.Background(), "DELETE FROM sessions")
	}
}
-- sqlite/go.mod --
module modernc.org/sqlite
-- sqlite/sqlite.go --
package sqlite
-- pq/go.mod --
module github.com/lib/pq
`

func TestAnEmbeddedDatabaseNeedsNoDeadline(t *testing.T) {
	const (
		sqlite = "require modernc.org/sqlite v1.0.0\nreplace modernc.org/sqlite => ./sqlite\n"
		pq     = "require github.com/lib/pq v1.0.0\nreplace github.com/lib/pq => ./pq\n"
	)
	for _, test := range []struct {
		name, requires, imports string
		want                    int
	}{
		{"no driver", "", "", 1},
		{"only an embedded one", sqlite, "", 0},
		{"both kinds", sqlite + pq, "", 1},
		{"the package's own", sqlite + pq, `_ "modernc.org/sqlite"`, 0},
	} {
		result, err := driver.Run(t.Context(), driver.Config{
			Dir:       testtree.New(t, fmt.Sprintf(withDrivers, test.requires, test.imports)),
			Patterns:  []string{"."},
			Analyzers: []*analysis.Analyzer{deadlinectx.Analyzer},
		})
		if err != nil || len(result.Findings) != test.want {
			t.Errorf("%s: got %+v, %v; want %d findings", test.name, result, err, test.want)
		}
	}
}
