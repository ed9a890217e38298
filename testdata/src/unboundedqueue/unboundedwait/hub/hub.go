// Package hub has loops that serve a table through several channels.
package hub

import (
	"net/http"
	"net/url"
)

type question struct {
	name  string
	reply chan bool
}

type Hub struct {
	members     map[string]bool
	join, leave chan string
	ask         chan question
}

func canonical(name string) (string, error) { return url.PathUnescape(name) }

func (h *Hub) Run() {
	for {
		select {
		case name := <-h.join:
			if name, err := canonical(name); err == nil {
				h.members[name] = true
			}
		case name := <-h.leave:
			delete(h.members, name)
		case q := <-h.ask:
			q.reply <- h.members[q.name]
		}
	}
}

func (h *Hub) InMemoryOK(w http.ResponseWriter, r *http.Request) { h.join <- r.URL.Path }

type Directory struct {
	members          map[string]bool
	add, drop, audit chan string
}

func (d *Directory) Run() {
	for {
		select {
		case name := <-d.add:
			d.members[name] = true
		case name := <-d.drop:
			delete(d.members, name)
		case name := <-d.audit:
			http.Get("http://audit/" + name)
		}
	}
}

func (d *Directory) CallsOutBad(w http.ResponseWriter, r *http.Request) {
	d.add <- r.URL.Path // want `may wait to send on Directory.add`
}

type Uploads struct {
	Notify   bool
	Finished chan string
}

func (u *Uploads) OptionalListenerOK(w http.ResponseWriter, r *http.Request) {
	if u.Notify {
		u.Finished <- r.URL.Path
	}
}
