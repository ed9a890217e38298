package goroutineperitem

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"fixtures/unboundedqueue/goroutineperitem/background"
)

func linesBad(conn net.Conn, handle func(string)) error {
	r := bufio.NewReader(conn)
	for {
		line, err := r.ReadString('\n')
		if err != nil {
			return err
		}
		go handle(line) // want `each message read by Reader.ReadString starts a goroutine`
	}
}

func readFrame(r io.Reader) ([]byte, error) {
	var size uint16
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	frame := make([]byte, size)
	_, err := io.ReadFull(r, frame)
	return frame, err
}

func framesBad(conn net.Conn, out chan<- []byte) {
	for {
		frame, err := readFrame(conn)
		if err != nil {
			return
		}
		background.Go(func() { out <- frame }) // want `starts a goroutine`
	}
}

func backPressureOK(conn net.Conn, out chan<- []byte) {
	for {
		frame, err := readFrame(conn)
		if err != nil {
			return
		}
		out <- frame
	}
}

func fileOK(f *os.File, handle func(string)) {
	var wg sync.WaitGroup
	for lines := bufio.NewScanner(f); lines.Scan(); {
		line := lines.Text()
		wg.Go(func() { handle(line) })
	}
	wg.Wait()
}

func joinedEachTimeOK(conn net.Conn, sinks []func(string)) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		line := lines.Text()
		var wg sync.WaitGroup
		for _, sink := range sinks {
			wg.Go(func() { sink(line) })
		}
		wg.Wait()
	}
}

func streamBad(stream grpc.BidiStreamingServer[string, string], handle func(*string)) error {
	for {
		msg, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		go handle(msg) // want `starts a goroutine`
	}
}

type broker interface {
	Poll(ctx context.Context) ([]string, error)
}

func pollBad(ctx context.Context, b broker, handle func(string) error) error {
	var g errgroup.Group
	for ctx.Err() == nil {
		batch, err := b.Poll(ctx)
		if err != nil {
			continue
		}
		for _, msg := range batch {
			g.Go(func() error { return handle(msg) }) // want `each message read by broker.Poll`
		}
	}
	return g.Wait()
}

func limitedGroupOK(ctx context.Context, b broker, handle func(string) error) error {
	var g errgroup.Group
	g.SetLimit(8)
	for ctx.Err() == nil {
		batch, _ := b.Poll(ctx)
		for _, msg := range batch {
			g.Go(func() error { return handle(msg) })
		}
	}
	return g.Wait()
}

func negativeLimitBad(events <-chan string, handle func(string) error) error {
	var g errgroup.Group
	g.SetLimit(-1)
	for e := range events {
		g.Go(func() error { return handle(e) }) // want `starts a goroutine`
	}
	return g.Wait()
}

var errDone = errors.New("no more rows")

func iteratorOK(next func() (string, error), handle func(string)) {
	var wg sync.WaitGroup
	defer wg.Wait()
	for {
		row, err := next()
		if err == errDone {
			return
		}
		wg.Go(func() { handle(row) })
	}
}

type router struct {
	inbox  chan string
	tokens chan int
	handle func(string)
}

func (r *router) selectBad(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case msg := <-r.inbox:
			r.dispatch(msg)
		}
	}
}

func (r *router) dispatch(msg string) {
	go r.handle(msg) // want `each value received from router.inbox starts a goroutine`
}

func (r *router) tokenOK() {
	for msg := range r.inbox {
		token := <-r.tokens
		go func() {
			defer func() { r.tokens <- token }()
			r.handle(msg)
		}()
	}
}

func (r *router) tickerOK() {
	for range time.Tick(time.Minute) {
		go r.handle("tick")
	}
}

func finiteChannelOK(names []string, handle func(string)) {
	todo := make(chan string, len(names))
	for _, name := range names {
		todo <- name
	}
	close(todo)
	var wg sync.WaitGroup
	for name := range todo {
		wg.Go(func() { handle(name) })
	}
	wg.Wait()
}

func countedOK(results <-chan string, n int, handle func(string)) {
	for range n {
		go handle(<-results)
	}
}

func subscriptionBad(nc *nats.Conn, handle func([]byte)) {
	nc.Subscribe("orders", func(m *nats.Msg) {
		go handle(m.Data) // want `goroutine`
	})
}

func acceptOK(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			return
		}
		go serve(conn)
	}
}

func alternatingBad(events <-chan string, handle func(string)) {
	odd := false
	for e := range events {
		if odd = !odd; odd {
			go handle(e) // want `starts a goroutine`
		}
	}
}

func stageOK(in <-chan string, out chan<- string, convert func(string) string) {
	var wg sync.WaitGroup
	for item := range in {
		wg.Go(func() { out <- convert(item) })
	}
	wg.Wait()
	close(out)
}

// The server sends the next job only once this one is answered.
func lockStepOK(stream grpc.BidiStreamingClient[string, string], run func(*string) *string) error {
	for {
		job, err := stream.Recv()
		if err != nil {
			return err
		}
		go func() { stream.Send(run(job)) }()
	}
}

type session interface {
	AcceptStream(context.Context) (io.ReadWriteCloser, error)
}

func multiplexedOK(ctx context.Context, s session, serve func(io.ReadWriteCloser)) {
	for {
		stream, err := s.AcceptStream(ctx)
		if err != nil {
			return
		}
		go serve(stream)
	}
}

func lines(conn net.Conn) func(func(string) bool) {
	return func(yield func(string) bool) {
		for s := bufio.NewScanner(conn); s.Scan() && yield(s.Text()); {
		}
	}
}

func rangeOverFuncBad(conn net.Conn, handle func(string)) {
	for line := range lines(conn) {
		go handle(line) // want `each message read by Scanner.Scan`
	}
}

type peer struct {
	conn   net.Conn
	reader *bufio.Reader
}

func (p *peer) next() (string, error) { return p.reader.ReadString('\n') }

func (p *peer) fieldReaderBad(handle func(string)) {
	for {
		line, err := p.next()
		if err != nil {
			return
		}
		go handle(line) // want `each message read by peer.next`
	}
}

func webSocketBad(conn *websocket.Conn, handle func([]byte)) {
	for {
		_, msg, err := conn.ReadMessage()
		if err != nil {
			return
		}
		go handle(msg) // want `each message read by Conn.ReadMessage`
	}
}

func unjoinedIteratorBad(next func() (string, bool), out chan<- string) {
	for {
		msg, ok := next()
		if !ok {
			return
		}
		go func() { out <- msg }() // want `can block on a send on out`
	}
}

func limitsOnlyConnectionsBad(conn net.Conn, open chan struct{}, handle func(string)) {
	open <- struct{}{}
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		line := lines.Text()
		go handle(line) // want `starts a goroutine`
	}
	<-open
}

func limitsBothOK(conn net.Conn, open, running chan struct{}, handle func(string)) {
	open <- struct{}{}
	defer func() { <-open }()
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		line := lines.Text()
		running <- struct{}{}
		go func() {
			defer func() { <-running }()
			handle(line)
		}()
	}
}
