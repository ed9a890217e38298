package behind

import (
	"database/sql"
	"fmt"
	"net/http"

	"fixtures/deadlinectx/background/tables"
)

type counter interface{ Count() (int, error) }

type gauge struct{ source counter }

func (g gauge) read() (int, error) { return g.source.Count() }

func (g gauge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n, err := g.read()
	fmt.Fprint(w, n, err)
}

func BoundedBehindAnInterfaceOK(mux *http.ServeMux, db *sql.DB) {
	mux.Handle("/carts", gauge{source: &tables.Table{DB: db}})
}
