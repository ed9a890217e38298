// Package escapes acquires again in ways that cannot deadlock.
package escapes

import "time"

var calls = make(chan struct{}, 8)

func call(timer *time.Timer, prepare func()) bool {
	select {
	case calls <- struct{}{}:
	case <-timer.C:
		return false
	}
	defer func() { <-calls }()
	prepare()
	return true
}

func GivesUpOK(timer *time.Timer) { call(timer, func() { call(timer, func() {}) }) }

var merges, parts = make(chan struct{}, 4), make(chan struct{}, 16)

func mergeLater(work func()) {
	merges <- struct{}{}
	defer func() { <-merges }()
	parts <- struct{}{}
	work()
}

func NotAJoinOK(work func()) {
	merges <- struct{}{}
	defer func() { <-merges }()
	go mergeLater(work)
	<-parts
}
