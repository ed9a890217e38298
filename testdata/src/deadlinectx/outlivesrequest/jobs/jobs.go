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

type Journal interface {
	Note(ctx context.Context, line string) error
}

func NewJournal() Journal { return &memory{lines: make(chan string, 8)} }

type memory struct{ lines chan string }

func (m *memory) Note(_ context.Context, line string) error {
	m.lines <- line
	return nil
}
