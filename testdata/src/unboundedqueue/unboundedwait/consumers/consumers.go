// Package consumers has sends that are judged by what is seen at the other end.
package consumers

import (
	"log"
	"net/http"
	"strings"
)

type hub struct {
	join, leave chan chan string
	news        chan string
}

func (h *hub) run() {
	members := map[chan string]bool{}
	for {
		select {
		case m := <-h.join:
			members[m] = true
			log.Println("members:", len(members))
		case m := <-h.leave:
			delete(members, m)
		case text := <-h.news:
			for m := range members {
				offer(m, strings.TrimSpace(text))
			}
		}
	}
}

func offer(member chan string, text string) {
	select {
	case member <- text:
	default:
	}
}

func (h *hub) droppingHubOK(w http.ResponseWriter, r *http.Request) {
	h.news <- r.URL.Path
}

type relay struct {
	leave chan chan string
	news  chan string
}

func (h *relay) run(members map[chan string]bool) {
	for {
		select {
		case m := <-h.leave:
			delete(members, m)
		case text := <-h.news:
			for m := range members {
				deliver(m, text)
			}
		}
	}
}

func deliver(member chan string, text string) { member <- text }

func (h *relay) waitingHubBad(_ http.ResponseWriter, r *http.Request) {
	h.news <- r.URL.Path // want `when relay.run is slow`
}

type plugin struct{ updates chan<- string }

func (p *plugin) Attach(updates chan<- string) { p.updates = updates }

func (p *plugin) outletOK(w http.ResponseWriter, r *http.Request) {
	p.updates <- r.URL.Path
}

type intake struct{ jobs chan<- string }

func newIntake(jobs chan<- string) *intake { return &intake{jobs: jobs} }

func (in *intake) constructedBad(_ http.ResponseWriter, r *http.Request) {
	in.jobs <- r.URL.Path // want `may wait to send on intake.jobs`
}

type Controls struct {
	Listener, Audit chan string
	wake            chan int
}

func newControls() *Controls { return &Controls{wake: make(chan int)} }

func (c *Controls) optionalListenerOK(_ http.ResponseWriter, r *http.Request) {
	if c.Listener != nil {
		c.Listener <- r.Host
	}
}

func (c *Controls) requiredBad(_ http.ResponseWriter, r *http.Request) {
	c.Audit <- r.Host // want `wait to send on Controls.Audit`
}

func (c *Controls) wakesOK(http.ResponseWriter, *http.Request) { c.wake <- 1 }
