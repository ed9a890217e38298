package blockingcall

import (
	"context"
	"crypto/tls"
	"database/sql"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os/exec"
	"time"

	"github.com/urfave/cli/v2"
)

func QuickCommandOK(ctx context.Context) ([]byte, error) {
	return exec.Command("git", "rev-parse", "HEAD").Output()
}

func SlowCommandBad(ctx context.Context) error {
	return exec.Command("git", "fetch").Run() // want `Command takes no context`
}

func listens(address string) bool {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	return err == nil && conn.Close() == nil
}

func BriefDialOK(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, listens("cache:6379")) }

func LocalSocketOK(network, socket string) *http.Transport {
	return &http.Transport{DialContext: func(_ context.Context, _, _ string) (net.Conn, error) {
		return net.Dial(network, socket)
	}}
}

func DialHookBad() *http.Transport {
	return &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		return net.Dial(network, address) // want `Dial takes no context`
	}}
}

func AlternativeDialsBad(ctx context.Context, address string, private *tls.Config) (net.Conn, error) {
	if private != nil {
		return tls.Dial("tcp", address, private) // want `Dial takes no context`
	}
	return tls.Dial("tcp", address, nil)
}

func WorkerOK(ctx context.Context, conn *tls.Conn) {
	if err := conn.Handshake(); err != nil {
		slog.WarnContext(ctx, "no handshake", "error", err)
	}
}

func CommandLineOK(c *cli.Context) error { return exec.Command("migrate", c.String("to")).Run() }

func AuditOK(next http.Handler, db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		db.Exec("INSERT INTO visits VALUES ($1)", r.URL.Path)
	}
}
