// Package breakerblind holds failures that never reach their breaker, and ones that do.
package breakerblind

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"log"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/fallback"
	"github.com/redis/go-redis/v9"
	"github.com/sony/gobreaker/v2"
)

type Catalog interface {
	Title(ctx context.Context, id string) (string, error)
	Touch(ctx context.Context, id string) error
}

var (
	titles  = gobreaker.NewCircuitBreaker[string](gobreaker.Settings{})
	circuit = breaker.New(3, 1, time.Minute)
)

func LoggedBad(ctx context.Context, c Catalog) (string, error) {
	return titles.Execute(func() (string, error) { // want `never reach the breaker`
		title, err := c.Title(ctx, "1")
		if err != nil {
			log.Print(err)
			return "untitled", nil
		}
		return title, nil
	})
}

func KeptInVariableBad(ctx context.Context, c Catalog) error {
	var failure error
	if err := circuit.Run(func() error { // want `never reach the breaker`
		failure = c.Touch(ctx, "1")
		return nil
	}); err != nil {
		return err
	}
	return failure
}

func titleOrBlank(ctx context.Context, c Catalog) (string, error) {
	title, _ := c.Title(ctx, "1")
	return title, nil
}

func HelperBad(ctx context.Context, c Catalog) (string, error) {
	return titles.Execute(func() (string, error) { return titleOrBlank(ctx, c) }) // want `never reach the breaker`
}

func TimeoutsDroppedBad(ctx context.Context, c Catalog) error {
	return circuit.Run(func() error { // want `1s timeout`
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if err := c.Touch(ctx, "1"); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return nil
	})
}

func MissingDroppedOK(ctx context.Context, c Catalog) error {
	return circuit.Run(func() error {
		if err := c.Touch(ctx, "1"); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

// A best-effort call beside the one that the breaker is for.
func SideCallOK(ctx context.Context, c Catalog) (string, error) {
	return titles.Execute(func() (string, error) {
		_ = c.Touch(ctx, "1")
		return c.Title(ctx, "1")
	})
}

// The command's fallback runs after the failure was counted.
func CommandFallbackOK(ctx context.Context, c Catalog) error {
	return hystrix.Do("touch", func() error { return c.Touch(ctx, "1") }, func(error) error { return nil })
}

var (
	policy   = circuitbreaker.NewWithDefaults[string]()
	untitled = fallback.NewWithResult("untitled")
	missing  = fallback.NewBuilderWithResult("missing").HandleErrors(fs.ErrNotExist).Build()
	renamed  = fallback.NewWithError[string](errors.New("no title"))
)

func FallbackInsideBad(title func() (string, error)) (string, error) {
	return failsafe.With[string](policy, untitled).Get(title) // want `never reach the breaker`
}

func FallbackOutsideOK(title func() (string, error)) (string, error) {
	return failsafe.With[string](untitled, policy).Get(title)
}

func NarrowFallbackOK(title func() (string, error)) (string, error) {
	return failsafe.With[string](policy, missing).Get(title)
}

func FailingFallbackOK(title func() (string, error)) (string, error) {
	return failsafe.With[string](policy, renamed).Get(title)
}

type reply struct{ err error }

func (r *reply) Err() error { return r.err }

func touch(ctx context.Context, c Catalog) *reply { return &reply{c.Touch(ctx, "1")} }

func ErrorInReplyOK(ctx context.Context, c Catalog) error {
	return circuit.Run(func() error { return touch(ctx, c).Err() })
}

func ErrorInFieldOK(ctx context.Context, c Catalog) error {
	return circuit.Run(func() error {
		var failure error
		each([]string{"1"}, func(id string) error {
			failure = c.Touch(ctx, id)
			return nil
		})
		return failure
	})
}

func each(ids []string, visit func(string) error) {
	for _, id := range ids {
		_ = visit(id)
	}
}

func CheckedLaterOK(ctx context.Context, c Catalog) (string, error) {
	return titles.Execute(func() (string, error) {
		title, _ := titleOrBlank(ctx, c)
		if title == "" {
			return "", errors.New("no title")
		}
		return title, nil
	})
}

func CommandErrOK(ctx context.Context, cache *redis.Client) (string, error) {
	return titles.Execute(func() (string, error) {
		cmd := cache.Get(ctx, "title")
		if err := cmd.Err(); err != nil {
			return "", err
		}
		return cmd.Val(), nil
	})
}

func RowOK(ctx context.Context, db *sql.DB) (title string, err error) {
	err = circuit.Run(func() error { return db.QueryRowContext(ctx, "SELECT title").Scan(&title) })
	return title, err
}
