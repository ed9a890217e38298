package jobs

import (
	"context"
	"database/sql"
	"log"
)

type Indexer struct{ DB *sql.DB }

func (x *Indexer) Start(ctx context.Context) {
	go func() { log.Print(x.DB.PingContext(ctx)) }()
}
