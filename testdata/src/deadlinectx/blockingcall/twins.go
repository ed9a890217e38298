package blockingcall

import (
	"context"
	"crypto/tls"
	"database/sql"
	"net"
	"os/exec"
	"time"

	"github.com/nats-io/nats.go"
)

func QueryBad(ctx context.Context, db *sql.DB) (*sql.Rows, error) {
	return db.Query("SELECT id FROM orders") // want `Query takes no context.* QueryContext`
}

func ExecBad(ctx context.Context, stmt *sql.Stmt) error {
	_, err := stmt.Exec(1) // want `Exec takes no context`
	return err
}

func BeginBad(ctx context.Context, db *sql.DB) error {
	tx, err := db.Begin() // want `Begin takes no context.* BeginTx`
	if err != nil {
		return err
	}
	return tx.Commit()
}

func DialBad(ctx context.Context, address string) (net.Conn, error) {
	return net.Dial("tcp", address) // want `Dial takes no context`
}

func DialTimeoutBad(ctx context.Context, address string) (net.Conn, error) {
	return net.DialTimeout("tcp", address, time.Minute) // want `DialTimeout takes no context`
}

func DialerBad(ctx context.Context, d *net.Dialer, address string) (net.Conn, error) {
	return d.Dial("tcp", address) // want `Dial takes no context`
}

func HandshakeBad(ctx context.Context, conn *tls.Conn) error {
	return conn.Handshake() // want `HandshakeContext`
}

func LookupBad(ctx context.Context, host string) ([]string, error) {
	return net.LookupHost(host) // want `LookupHost takes no context`
}

func CommandBad(ctx context.Context, file string) ([]byte, error) {
	return exec.Command("convert", file).Output() // want `Command takes no context`
}

func LibraryBad(ctx context.Context, nc *nats.Conn) (*nats.Msg, error) {
	return nc.Request("prices", nil, time.Minute) // want `Request takes no context`
}

type Ledger interface {
	Total(account string) (int, error)
	TotalContext(ctx context.Context, account string) (int, error)
}

func OwnTwinBad(ctx context.Context, l Ledger) (int, error) {
	return l.Total("sales") // want `Total takes no context.* TotalContext`
}

// A statement does not take its transaction's context: the rollback waits for it.
func InTransactionBad(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("DELETE FROM carts"); err != nil { // want `Exec takes no context`
		return err
	}
	return tx.Commit()
}

func DaemonOK(ctx context.Context) error { return exec.Command("agent").Start() }

func ListenOK(ctx context.Context) (net.Listener, error) { return net.Listen("tcp", ":0") }

func DatagramOK(ctx context.Context) (net.Conn, error) { return net.Dial("udp", "127.0.0.1:8125") }

func CleanupOK(ctx context.Context, db *sql.DB) error {
	defer db.Exec("DROP TABLE scratch")
	return db.PingContext(ctx)
}

func MigrateOK(db *sql.DB) error {
	_, err := db.Exec("CREATE TABLE carts (id int)")
	return err
}
