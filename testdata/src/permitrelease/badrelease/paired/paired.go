// Package paired releases what it has acquired, by ways that hide it.
package paired

import "net/http"

func ClosuresOK(n int, next http.Handler) http.HandlerFunc {
	slots := make(chan struct{}, n)
	enter := func() { slots <- struct{}{} }
	leave := func() { <-slots }
	return func(w http.ResponseWriter, r *http.Request) {
		enter()
		defer leave()
		next.ServeHTTP(w, r)
	}
}

var reports = make(chan struct{}, 4)

func tryEnter() bool {
	select {
	case reports <- struct{}{}:
		return true
	default:
		return false
	}
}

func refuse(why string) { panic(why) }

func PanicsWhenFullOK(work func()) {
	if !tryEnter() {
		refuse("busy")
	}
	defer func() { <-reports }()
	work()
}

func complain(why string) { println(why) }

func GoesOnWhenFullBad(work func()) {
	if !tryEnter() {
		complain("busy")
	}
	defer func() { <-reports }() // want `released after its acquire failed`
	work()
}
