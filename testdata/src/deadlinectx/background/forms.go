package background

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"google.golang.org/grpc/metadata"
)

type tenantKey struct{}

func DirectBad(ctx context.Context, db *sql.DB) error {
	return db.PingContext(context.Background()) // want `context.Background .* pass ctx`
}

func TODOBad(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if db.PingContext(context.TODO()) != nil { // want `context.TODO .* pass r.Context\(\)`
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}

func DerivedBad(ctx context.Context, db *sql.DB) error {
	tagged := context.WithValue(context.Background(), tenantKey{}, "acme") // want `context.Background`
	limited, cancel := context.WithTimeout(metadata.AppendToOutgoingContext(tagged, "k", "v"), time.Second)
	defer cancel()
	if err := db.PingContext(limited); err != nil {
		return err
	}
	return db.PingContext(limited)
}

func ShadowedBad(ctx context.Context, db *sql.DB) error {
	{
		ctx := context.Background() // want `context.Background`
		return db.PingContext(ctx)
	}
}

func BlankParameterBad(_ context.Context, db *sql.DB) error {
	return db.PingContext(context.Background()) // want `context.Background`
}

func UnknownCalleeBad(ctx context.Context, find func(context.Context, string) error) error {
	return find(context.Background(), "id") // want `context.Background`
}

func WaitsOnItBad(ctx context.Context, ready <-chan struct{}) error {
	limited, cancel := context.WithTimeout(context.Background(), time.Minute) // want `context.Background`
	defer cancel()
	select {
	case <-ready:
		return nil
	case <-limited.Done():
		return limited.Err()
	}
}

func FirstWriteBad(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(context.Background(), "UPDATE stock SET units = 0") // want `context.Background`
	return err
}

func AfterReadBad(ctx context.Context, db *sql.DB) error {
	var id int
	if err := db.QueryRowContext(ctx, "SELECT id FROM users").Scan(&id); err != nil {
		return err
	}
	return db.QueryRowContext(context.Background(), "SELECT 1 FROM orders WHERE id = $1", id).Scan(&id) // want `context.Background`
}

func ReplacesBad(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(context.Background(), tenantKey{}, r.Host))) // want `context.Background`
	})
}

func StartUpOK(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return db.PingContext(ctx)
}

func ReadAfterWriteBad(ctx context.Context, db *sql.DB) error {
	if _, err := db.ExecContext(ctx, "DELETE FROM carts"); err != nil {
		return err
	}
	return db.QueryRowContext(context.Background(), "SELECT count(*) FROM carts").Err() // want `context.Background`
}

func CacheMissBad(ctx context.Context, db *sql.DB, cached func() error) error {
	if err := cached(); err == nil {
		return nil
	}
	return db.QueryRowContext(context.Background(), "SELECT 1").Err() // want `context.Background`
}

func BoundedWriteBad(ctx context.Context, db *sql.DB) error {
	limited, cancel := context.WithTimeout(context.Background(), time.Second) // want `context.Background`
	defer cancel()
	_, err := db.ExecContext(limited, "DELETE FROM carts")
	return err
}

type detaching struct{ next http.RoundTripper }

func (d detaching) RoundTrip(r *http.Request) (*http.Response, error) {
	return d.next.RoundTrip(r.Clone(context.Background())) // want `context.Background`
}

type Repository[T any] interface {
	Get(ctx context.Context, id string) (T, error)
}

func GenericBad[T any](ctx context.Context, repo Repository[T]) ([]T, error) {
	one, err := repo.Get(context.TODO(), "id") // want `context.TODO`
	return []T{one}, err
}

type scoped struct{ context.Context }

func EmbeddedContextBad(ctx scoped, db *sql.DB) error {
	return db.PingContext(context.Background()) // want `context.Background`
}
