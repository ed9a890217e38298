// Package scoped has slices that last no longer than a request or a call.
package scoped

import "net/http"

type app struct{ audit []string }

func newApp() *app { return &app{} }

func (a *app) takeAudit() (all []string) {
	all, a.audit = a.audit, nil
	return all
}

type exchange struct {
	*app
	problems []string
}

func (a *app) dispatch(r *http.Request) http.HandlerFunc {
	x := &exchange{app: a}
	if r.Host == "" {
		return func(http.ResponseWriter, *http.Request) { x.problems = append(x.problems, "no host") }
	}
	return x.ownListOK
}

func (x *exchange) ownListOK(_ http.ResponseWriter, r *http.Request) {
	x.problems = append(x.problems, r.URL.Path)
}

func (x *exchange) sharedListBad(_ http.ResponseWriter, r *http.Request) {
	x.audit = append(x.audit, r.URL.Path) // want `adds to app.audit`
}

type page struct{ names []string }

func resultOK(cached []string, found <-chan string) *page {
	if cached != nil {
		var p page
		for _, name := range cached {
			p.names = append(p.names, name)
		}
		println(p.names[0])
		return &p
	}
	var p page
	println("searching")
	if found != nil {
		p.names = make([]string, 0, cap(found))
	}
	for name := range found {
		p.names = append(p.names, name)
	}
	return &p
}

type room struct{ guests []*http.Request }

func (m *room) leave(i int) {
	copy(m.guests[i:], m.guests[i+1:])
	m.guests = m.guests[:len(m.guests)-1]
}

func (m *room) registryOK(_ http.ResponseWriter, r *http.Request) { m.guests = append(m.guests, r) }

type line struct{ guests []*http.Request }

func (l *line) next() *http.Request {
	first := l.guests[0]
	copy(l.guests, l.guests[1:])
	l.guests = l.guests[:len(l.guests)-1]
	return first
}

func (l *line) shiftedQueueBad(_ http.ResponseWriter, r *http.Request) {
	l.guests = append(l.guests, r) // want `adds to line.guests`
}
