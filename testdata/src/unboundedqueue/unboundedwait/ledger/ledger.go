// Package ledger has consumers whose senders serve requests in another package.
package ledger

import (
	"strings"
	"time"
)

type Ledger struct {
	lines, jobs, mail chan string
	byKey             map[string]string
	render            func(string) string
}

func (l *Ledger) Note(line string)  { l.lines <- line }
func (l *Ledger) Render(job string) { l.jobs <- job }
func (l *Ledger) Mail(to string)    { l.mail <- to }

func (l *Ledger) file(line string) { l.byKey[strings.ToLower(line)] = line }

func (l *Ledger) keep() {
	for line := range l.lines {
		l.file(line)
	}
}

func (l *Ledger) work() {
	for job := range l.jobs {
		l.byKey[job] = l.render(job)
	}
}

func (l *Ledger) post() {
	for to := range l.mail {
		time.Sleep(time.Second)
		l.file(to)
	}
}
