package nodeadline

import (
	"context"
	"database/sql"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/nats-io/nats.go"
	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

func PollerBad(backend health.HealthClient) {
	for range time.Tick(time.Minute) {
		log.Print(backend.Check(context.Background(), nil)) // want `no deadline`
	}
}

func StreamOK(backend health.HealthClient) {
	for range time.Tick(time.Minute) {
		log.Print(backend.Watch(context.Background(), nil))
	}
}

func ConsumerBad(nc *nats.Conn, db *sql.DB) {
	nc.Subscribe("orders", func(m *nats.Msg) {
		ctx := context.Background() // want `no deadline`
		log.Print(db.PingContext(ctx))
	})
}

func PerRequestBad(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		go db.PingContext(context.Background()) // want `no deadline`
	}
}

func MigrationOK(db *sql.DB) error {
	_, err := db.ExecContext(context.Background(), "CREATE INDEX ON orders (id)")
	return err
}

func DialBad(address string) {
	go func() { log.Print(net.Dial("tcp", address)) }() // want `for minutes`
}

func DialOnceOK(address string) (net.Conn, error) { return net.Dial("tcp", address) }

type Settings struct{ Transport http.RoundTripper }

func (s *Settings) InjectedTransportOK() (*http.Response, error) {
	return (&http.Client{Transport: s.Transport}).Get("http://stock.test")
}

func EmptySettings() *Settings { return &Settings{Transport: nil} }

type counting struct{ net.Conn }

func (c counting) Read(p []byte) (int, error) { return c.Conn.Read(p) }

func WrapsOK(l net.Listener) (net.Conn, error) {
	conn, err := l.Accept()
	return counting{conn}, err
}

func AcceptedBad(l net.Listener) error {
	for {
		conn, err := l.Accept()
		if err != nil {
			return err
		}
		go greet(conn) // want `no deadline`
	}
}

func greet(conn net.Conn) {
	defer conn.Close()
	conn.Read(make([]byte, 8))
}

func listenForChild() (net.Listener, error) {
	if l, err := net.Listen("tcp4", "127.0.0.1:0"); err == nil {
		return l, nil
	}
	return net.Listen("tcp6", "[::1]:0")
}

func OwnChildOK() error {
	l, err := listenForChild()
	if err != nil {
		return err
	}
	go func() {
		if conn, err := l.Accept(); err == nil {
			greet(conn)
		}
	}()
	return nil
}

func AnyHostBad() error {
	l, err := net.Listen("tcp", ":0")
	if err != nil {
		return err
	}
	go func() {
		if conn, err := l.Accept(); err == nil {
			greet(conn) // want `no deadline`
		}
	}()
	return nil
}

type Prober interface {
	Probe(context.Context, *health.HealthCheckRequest, ...grpc.CallOption) error
	Close() error
}

func WrapperOK(backend Prober) {
	for range time.Tick(time.Minute) {
		log.Print(backend.Probe(context.Background(), nil))
	}
}
