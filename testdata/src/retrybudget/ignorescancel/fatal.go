package ignorescancel

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"time"
)

func logAt(level int, err error) {
	fmt.Println(err)
	if level > 3 {
		time.Sleep(5 * time.Second) // for the log to be shipped
		os.Exit(1)
	}
}

func logAndPause(level int, err error) {
	fmt.Println(err)
	if level > 3 {
		time.Sleep(5 * time.Second)
	}
}

// The logger waits only when the program is about to end.
func loggerThatMayExitOK(ctx context.Context, db *sql.DB) (err error) {
	for attempt := range 3 {
		if err = db.PingContext(ctx); err == nil {
			break
		}
		logAt(attempt, err)
	}
	return err
}

func loggerThatPausesBad(ctx context.Context, db *sql.DB) (err error) {
	for attempt := range 3 {
		if err = db.PingContext(ctx); err == nil {
			break
		}
		logAndPause(attempt, err) // want `waits between attempts without watching the context`
	}
	return err
}
