package background

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/singleflight"
)

func JobOK(ctx context.Context, db *sql.DB) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	job, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	_, err := db.ExecContext(job, "VACUUM")
	return err
}

type Rates struct {
	flights *singleflight.Group
	source  interface {
		Latest(context.Context) (string, error)
		Warm(context.Context) error
	}
}

func (t *Rates) latest() (any, error) { return t.source.Latest(context.Background()) }

func (t *Rates) SometimesSharedOK(w http.ResponseWriter, r *http.Request) {
	var rate any
	if t.flights != nil {
		rate, _, _ = t.flights.Do("latest", t.latest)
	} else {
		rate, _ = t.latest()
	}
	fmt.Fprint(w, rate)
}

func (t *Rates) warm() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = t.source.Warm(ctx)
}

func (t *Rates) BestEffortHelperOK(w http.ResponseWriter, r *http.Request) { t.warm() }

func (t *Rates) CancelsOnLeavingOK(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- t.source.Warm(ctx) }()
	select {
	case err := <-done:
		fmt.Fprint(w, err)
	case <-r.Context().Done():
	}
}

func (t *Rates) refresh(trace context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return t.source.Latest(ctx)
}

func (t *Rates) OnlyDetachedOK(ctx context.Context) { go t.refresh(ctx) }

func (t *Rates) ExplainedOK(ctx context.Context) (string, error) {
	// We don't pass ctx, since the source goes on fetching for later callers.
	return t.source.Latest(context.Background())
}

func (t *Rates) DoubtedBad(ctx context.Context) (string, error) {
	// TODO: we don't pass ctx yet.
	return t.source.Latest(context.Background()) // want `context.Background`
}

func (t *Rates) ReasonGivenOK(_ context.Context) (string, error) {
	// Half a fetch is no use, so it must not be cancelled with the client.
	return t.source.Latest(context.Background())
}

func (t *Rates) MerelyDescribedBad(ctx context.Context) (string, error) {
	// Create a context with a timeout.
	limited, cancel := context.WithTimeout(context.Background(), time.Second) // want `context.Background`
	defer cancel()
	return t.source.Latest(limited)
}

// apart returns a context that is detached from ctx, but has its tenant.
func apart(ctx context.Context) context.Context {
	return context.WithValue(context.Background(), tenantKey{}, ctx.Value(tenantKey{}))
}

func (t *Rates) ExplainedByHelperOK(ctx context.Context) (string, error) {
	return t.source.Latest(apart(ctx))
}

func (t *Rates) OnlyLoggedOK(ctx context.Context, next func(context.Context) (bool, error)) error {
	for {
		stale, err := next(ctx)
		if err != nil {
			return err
		}
		if !stale {
			continue
		}
		if err := t.source.Warm(context.Background()); err != nil {
			fmt.Println(err)
		}
	}
}

func (t *Rates) AnswersNobodyOK(ctx context.Context, latest *string) {
	limited, cancel := context.WithTimeout(context.WithValue(context.Background(), tenantKey{}, tenant(ctx)), time.Second)
	defer cancel()
	*latest, _ = t.source.Latest(limited)
}
