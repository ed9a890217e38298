package background

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
)

type Member struct {
	db                   *sql.DB
	guest, synced, shown bool
}

func (m *Member) save() bool    { return m.guest || m.refresh() }
func (m *Member) refresh() bool { return m.synced || m.picture() }
func (m *Member) picture() bool { return m.shown && m.db.PingContext(context.Background()) == nil }

func (m *Member) ManyConditionsOK(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, m.save()) }

func (m *Member) first() bool  { return m.second() }
func (m *Member) second() bool { return m.third() }
func (m *Member) third() bool  { return m.fourth() }
func (m *Member) fourth() bool {
	return m.db.PingContext(context.Background()) == nil // want `context.Background`
}

func (m *Member) LongChainBad(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, m.first()) }

func (m *Member) page() bool   { return m.header() }
func (m *Member) header() bool { return m.guest || m.badge() }
func (m *Member) badge() bool  { return m.shown && m.icon() }
func (m *Member) icon() bool   { return m.db.PingContext(context.Background()) == nil }

func (m *Member) LongChainWithConditionsOK(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, m.page())
}

func (m *Member) link(verify bool) bool {
	if !verify {
		return true
	}
	return m.db.PingContext(context.Background()) == nil
}

func (m *Member) SwitchedOffOK(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, m.link(false)) }

func reachable(db *sql.DB, verify bool) error {
	if verify {
		return db.PingContext(context.Background()) // want `context.Background`
	}
	return nil
}

func (m *Member) SwitchedOnBad(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, reachable(m.db, false), reachable(m.db, true))
}

type hook func(context.Context) (int, error)

func viaOne(ctx context.Context, h hook) (int, error) { return h(ctx) }
func viaTwo(ctx context.Context, h hook) (int, error) { return viaOne(ctx, h) }

func NearUnknownCalleeBad(ctx context.Context, h hook) (int, error) {
	return viaOne(context.Background(), h) // want `context.Background`
}

func FarUnknownCalleeOK(ctx context.Context, h hook) (int, error) {
	return viaTwo(context.Background(), h)
}
