package growingqueue

import (
	"bufio"
	"container/list"
	"context"
	"encoding/json"
	"net"
	"os"
	"time"

	"github.com/nats-io/nats.go"

	"fixtures/unboundedqueue/growingqueue/backlog"
)

func elasticBad[T any](out chan<- T) chan<- T {
	in := make(chan T)
	go func() {
		var held []T
		for {
			if len(held) == 0 {
				held = append(held, <-in)
			}
			select {
			case item := <-in:
				held = append(held, item) // want `each value received from in adds to held with no limit`
			case out <- held[0]:
				held = held[1:]
			}
		}
	}()
	return in
}

type elastic struct {
	in, out chan string
	held    list.List
}

func (e *elastic) listPumpBad() {
	for {
		var out chan string
		var head string
		if e.held.Len() > 0 {
			out, head = e.out, e.held.Front().Value.(string)
		}
		select {
		case item := <-e.in:
			e.held.PushBack(item) // want `adds to elastic.held`
		case out <- head:
			e.held.Remove(e.held.Front())
		}
	}
}

func batchingPumpBad(in <-chan int, out chan<- []int) {
	var batch []int
	for {
		select {
		case n := <-in:
			batch = append(batch, n) // want `adds to batch`
		case out <- batch:
			batch = nil
		}
	}
}

func pausingPumpOK(in <-chan int, out chan<- int) {
	held := []int{0}
	for {
		var accept <-chan int
		if len(held) < 64 {
			accept = in
		}
		select {
		case n := <-accept:
			held = append(held, n)
		case out <- held[0]:
			held = held[1:]
		}
	}
}

func droppingPumpOK(in <-chan int, out chan<- int) {
	held := []int{0}
	for {
		select {
		case n := <-in:
			if held = append(held, n); len(held) > 64 {
				held = held[1:]
			}
		case out <- held[0]:
			held = held[1:]
		}
	}
}

func timedBatchOK(in <-chan int, tick <-chan time.Time, write func([]int) error) {
	var batch []int
	for {
		select {
		case n := <-in:
			batch = append(batch, n)
		case <-tick:
			if len(batch) > 0 {
				write(batch)
				batch = batch[:0]
			}
		}
	}
}

func timedBatchKeptBad(in <-chan int, tick <-chan time.Time, write func([]int) error) {
	var batch []int
	for {
		select {
		case n := <-in:
			batch = append(batch, n) // want `adds to batch`
		case <-tick:
			if write(batch) == nil {
				batch = batch[:0]
			}
		}
	}
}

func keptBatchBad(conn net.Conn, write func([]int) error) error {
	var batch []int
	for dec := json.NewDecoder(conn); ; {
		var n int
		if err := dec.Decode(&n); err != nil {
			return err
		}
		batch = append(batch, n) // want `each message read by .* adds to batch`
		if len(batch) >= 50 {
			if err := write(batch); err != nil {
				continue
			}
			batch = nil
		}
	}
}

func failingBatchOK(conn net.Conn, write func([]int) error) error {
	var batch []int
	for dec := json.NewDecoder(conn); ; {
		var n int
		if err := dec.Decode(&n); err != nil {
			return err
		}
		batch = append(batch, n)
		if len(batch) >= 50 {
			if err := write(batch); err != nil {
				return err
			}
			batch = nil
		}
	}
}

func collectOK(results <-chan int) (all []int) {
	for n := range results {
		all = append(all, n)
	}
	return all
}

func datagramsBad(conn *net.UDPConn, q *backlog.Queue[[]byte]) {
	for {
		buf := make([]byte, 512)
		if n, _, err := conn.ReadFromUDP(buf); err == nil {
			q.Push(buf[:n]) // want `each message read by`
		}
	}
}

func fileOK(f *os.File, q *backlog.Queue[string]) {
	for lines := bufio.NewScanner(f); lines.Scan(); {
		q.Push(lines.Text())
	}
}

func perMessageQueueOK(conn net.Conn) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		var q backlog.Queue[string]
		q.Push(lines.Text())
	}
}

func subscriptionBad(nc *nats.Conn, q *backlog.Queue[[]byte]) {
	nc.Subscribe("orders", func(m *nats.Msg) {
		q.Push(m.Data) // want `with no limit`
	})
}

func snapshotOK(tick <-chan time.Time, targets chan string, check func([]string)) {
	for range tick {
		var due []string
		for more := true; more; {
			select {
			case target := <-targets:
				due = append(due, target)
			default:
				more = false
			}
		}
		check(due)
	}
}

func closurePumpBad(in chan int, out chan int) {
	var held []int
	ready := func() chan int {
		if len(held) == 0 {
			return nil
		}
		return out
	}
	for len(held) > 0 || in != nil {
		select {
		case n, ok := <-in:
			if !ok {
				in = nil
				continue
			}
			held = append(held, n) // want `adds to held`
		case ready() <- 0:
			held = held[1:]
		}
	}
}

type shipper struct {
	unsent []string
	write  func([]string) error
}

func (s *shipper) flushOrPutBack() {
	batch := s.unsent
	s.unsent = nil
	if err := s.write(batch); err != nil {
		s.unsent = append(batch, s.unsent...)
	}
}

func (s *shipper) putBackBad(conn net.Conn) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		s.unsent = append(s.unsent, lines.Text()) // want `adds to shipper.unsent`
		s.flushOrPutBack()
	}
}

func (s *shipper) add(line string) error {
	s.unsent = append(s.unsent, line)
	if err := s.write(s.unsent); err != nil {
		return err
	}
	s.unsent = s.unsent[:0]
	return nil
}

func (s *shipper) stopsOnFailureOK(conn net.Conn) error {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		if err := s.add(lines.Text()); err != nil {
			return err
		}
	}
	return nil
}

func rationedOK(conn net.Conn, rationed chan<- string, credits chan struct{}) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		credits <- struct{}{}
		rationed <- lines.Text()
	}
}

func rationedPumpOK(rationed <-chan string, out chan<- string) {
	held := []string{""}
	for {
		select {
		case line := <-rationed:
			held = append(held, line)
		case out <- held[0]:
			held = held[1:]
		}
	}
}

type protocol struct{ replies backlog.Queue[string] }

func (p *protocol) parse(s string)  { p.handle(s) }
func (p *protocol) handle(s string) { p.reply(s) }
func (p *protocol) reply(s string) {
	p.replies.Push(s) // want `each value received from packets`
}

func (p *protocol) deepFromPacketsBad(packets <-chan []byte) {
	for packet := range packets {
		p.parse(string(packet))
	}
}

func (p *protocol) elect(leader string)    { p.announce(leader) }
func (p *protocol) announce(leader string) { p.greet(leader) }
func (p *protocol) greet(leader string)    { p.replies.Push(leader) }

func (p *protocol) deepFromEventsOK(leaders <-chan string) {
	for leader := range leaders {
		p.elect(leader)
	}
}

func blockingHandOverOK(ctx context.Context, in <-chan int, out chan<- []int) {
	var batch []int
	for n := range in {
		if batch = append(batch, n); len(batch) > 10 {
			select {
			case out <- batch:
				batch = nil
			case <-ctx.Done():
			}
		}
	}
}
