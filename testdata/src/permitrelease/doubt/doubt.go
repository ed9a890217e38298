// Package doubt holds functions in which the walk loses track.
package doubt

import "errors"

var (
	slots      = make(chan struct{}, 4)
	errInvalid = errors.New("invalid")
)

type options struct{ a, b, c, d, e, f, g, h, i, j, k, l, m bool }

func finish(step func(string)) {
	defer func() { <-slots }()
	step("finish")
}

// The next functions begin with enough calls for the walk to join the states that hold the same.

func allTestsTwiceOK(x, y, z bool, step func(string)) {
	some := func() { step("a"); step("b"); step("c"); step("d"); step("e") }
	more := func() { some(); some(); some(); some(); some() }
	many := func() { more(); more(); more(); more(); more() }
	many()
	many()
	many()
	if x && y && z {
		slots <- struct{}{}
	}
	step("between")
	if x && y && z {
		go finish(step)
	}
}

func anyTestTwiceOK(x, y, z bool, step func(string)) {
	some := func() { step("a"); step("b"); step("c"); step("d"); step("e") }
	more := func() { some(); some(); some(); some(); some() }
	many := func() { more(); more(); more(); more(); more() }
	many()
	many()
	many()
	if x || y || z {
		slots <- struct{}{}
	}
	step("between")
	if x || y || z {
		go finish(step)
	}
}

func joinedCasesOK(stop, failed <-chan error, step func(string)) {
	some := func() { step("a"); step("b"); step("c"); step("d"); step("e") }
	more := func() { some(); some(); some(); some(); some() }
	many := func() { more(); more(); more(); more(); more() }
	all := func() { many(); many(); many(); many(); many() }
	all()
	all()
	all()
	select {
	case <-stop:
	case <-failed:
	case slots <- struct{}{}:
		go finish(step)
	default:
		step("inline")
	}
}

func earlyReturnBad(valid func() bool, step func(string)) error {
	some := func() { step("a"); step("b"); step("c"); step("d"); step("e") }
	more := func() { some(); some(); some(); some(); some() }
	many := func() { more(); more(); more(); more(); more() }
	many()
	many()
	many()
	slots <- struct{}{} // want `kept on an early return`
	if !valid() {
		return errInvalid
	}
	go finish(step)
	return nil
}

// longFinish is too long to be summarised as a wrapper.
func longFinish(o options, step func(string)) {
	defer func() { <-slots }()
	if o.a {
		step("a")
	}
	if o.b {
		step("b")
	}
	if o.c {
		step("c")
	}
	if o.d {
		step("d")
	}
	if o.e {
		step("e")
	}
	if o.f {
		step("f")
	}
	if o.g {
		step("g")
	}
	if o.h {
		step("h")
	}
	if o.i {
		step("i")
	}
	if o.j {
		step("j")
	}
	if o.k {
		step("k")
	}
	if o.l {
		step("l")
	}
	if o.m {
		step("m")
	}
}

func longCalleeReleasesOK(o options, skip bool, step func(string)) {
	slots <- struct{}{}
	if skip {
		<-slots
		return
	}
	longFinish(o, step)
}

// longAdmit is too long to be summarised as a wrapper.
func longAdmit(o options, step func(string)) {
	if o.a {
		step("a")
	}
	if o.b {
		step("b")
	}
	if o.c {
		step("c")
	}
	if o.d {
		step("d")
	}
	if o.e {
		step("e")
	}
	if o.f {
		step("f")
	}
	if o.g {
		step("g")
	}
	if o.h {
		step("h")
	}
	if o.i {
		step("i")
	}
	if o.j {
		step("j")
	}
	if o.k {
		step("k")
	}
	if o.l {
		step("l")
	}
	if o.m {
		step("m")
	}
	slots <- struct{}{}
}

func longCalleeAcquiresOK(o options, step func(string)) {
	slots <- struct{}{}
	go finish(step)
	longAdmit(o, step)
	go finish(step)
}

type handler interface {
	Serial() bool
	Handle()
}

func sameQuestionTwiceOK(h handler) {
	if h.Serial() {
		slots <- struct{}{}
	}
	go func() {
		defer func() {
			if h.Serial() {
				<-slots
			}
		}()
		h.Handle()
	}()
}

func otherQuestionBad(h, other handler) {
	if h.Serial() {
		slots <- struct{}{}
	}
	go func() {
		defer func() { // want `released on a path that skips its acquire`
			if other.Serial() {
				<-slots
			}
		}()
		h.Handle()
	}()
}
