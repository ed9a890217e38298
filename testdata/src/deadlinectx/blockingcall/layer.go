package blockingcall

import (
	"database/sql"
	"fmt"
	"net/http"
)

type tills struct{ db *sql.DB } // want `^5 methods of tills .* on 5 paths`

func (t tills) open() error    { return t.db.QueryRow("SELECT 1 FROM tills WHERE open").Err() }
func (t tills) staffed() error { return t.db.QueryRow("SELECT 1 FROM shifts").Err() }
func (t tills) stocked() error { return t.db.QueryRow("SELECT 1 FROM floats").Err() }
func (t tills) audited() error { return t.db.QueryRow("SELECT 1 FROM audits").Err() }
func (t tills) online() error  { return t.db.Ping() }

func (t tills) OwnLayerBad(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, t.open(), t.staffed(), t.stocked(), t.audited(), t.online())
}
