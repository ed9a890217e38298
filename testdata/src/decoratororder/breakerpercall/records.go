package breakerpercall

import (
	"errors"
	"time"
)

// These count failures and turn calls away, but are no breakers.

type Directory interface{ Verify(password string) error }

type account struct{ failures int }

func signIn(a *account, d Directory, password string) error {
	if a.failures >= 5 {
		return errors.New("locked")
	}
	if err := d.Verify(password); err != nil {
		a.failures++
		return err
	}
	a.failures = 0
	return nil
}

func LockoutOK(d Directory, failures int) error { return signIn(&account{failures}, d, "secret") }

type memo struct {
	misses int
	until  time.Time
}

func (m *memo) refresh(d Directory) error {
	if time.Now().Before(m.until) {
		return nil
	}
	if err := d.Verify("service"); err != nil {
		m.misses++
		m.until = time.Now().Add(time.Duration(m.misses) * time.Second)
		return err
	}
	m.misses, m.until = 0, time.Now().Add(time.Hour)
	return nil
}

func CacheOK(d Directory) error { return new(memo).refresh(d) }
