// Package values shows what summaries know of results and arguments.
package values

import (
	"encoding/json"
	"errors"
	"time"
)

type Policy struct {
	Tries int
	Wait  time.Duration
}

type Option func(*Policy)

func Literal() *Policy { // want Literal:`result 0 is values.Policy\{Tries: 3, Wait: 5\}`
	p := &Policy{Tries: 2}
	p.Tries++
	p.Wait = 5
	return p
}

func Branches(eager bool) *Policy { // want Branches:`result 0 is values.Policy\{Tries: \(5 \| 1\)\}|result 0 is values.Policy\{Tries: \(1 \| 5\)\}`
	p := &Policy{Tries: 1}
	if eager {
		p.Tries = 5
	}
	return p
}

func Defaulted(p Policy) int { // want Defaulted:`result 0 is or\(\$0.Tries, 4\)`
	if p.Tries <= 0 {
		p.Tries = 4
	}
	return p.Tries
}

func DefaultApplies() int { return Defaulted(Policy{}) } // want DefaultApplies:`result 0 is 4$`

func tries(n int) Option { return func(p *Policy) { p.Tries = n } }

func create(options ...Option) *Policy {
	p := &Policy{Tries: 10, Wait: 7}
	for _, option := range options {
		option(p)
	}
	return p
}

func WithOptions() *Policy { return create(tries(1), tries(2)) } // want WithOptions:`^result 0 is values.Policy\{Tries: 2, Wait: 7\}$`

func Setter(p *Policy, n int) { p.Tries = n } // want Setter:`\$0 becomes \{\$0..., Tries: \$1\}`

func AfterSetter() int { // want AfterSetter:`result 0 is 9$`
	p := Literal()
	Setter(p, 9)
	return p.Tries
}

func Decoded(data []byte) int { // want Decoded:`^$`
	p := Policy{Tries: 3}
	_ = json.Unmarshal(data, &p)
	return p.Tries
}

func Counted() int { // want Counted:`result 0 is \(1 \| \?\)`
	n := 1
	for n < 100 {
		n *= 2
	}
	return n
}

func OnlySuccess(ok bool) (*Policy, error) { // want OnlySuccess:`result 0 is values.Policy\{Tries: 6\}`
	if !ok {
		return nil, errors.New("no policy")
	}
	return &Policy{Tries: 6}, nil
}

type holder struct{ policy *Policy }

func CompletedLater() any { // want CompletedLater:`holder\{policy: values.Policy\{Tries: 8\}\}`
	p := new(Policy)
	h := &holder{policy: p}
	p.Tries = 8
	return h
}

var Shared = Literal() // want Shared:`values.Policy\{Tries: 3, Wait: 5\}@fixtures/summary/values.Shared`
