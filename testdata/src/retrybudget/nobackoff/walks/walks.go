// Package walks goes round after a failure without sending the same call again.
package walks

import (
	"context"
	"database/sql"

	"google.golang.org/grpc"
)

type Level struct {
	Variants []string
	Next     *Level
}

func EachOfEachOK(ctx context.Context, db *sql.DB, level *Level, query string) {
	for ; level != nil; level = level.Next {
		for range level.Variants {
			if _, err := db.ExecContext(ctx, query); err != nil {
				continue
			}
		}
	}
}

func BrokenStreamOK(stream grpc.ClientStream, message *string) {
	for stream.RecvMsg(message) != nil {
	}
}
