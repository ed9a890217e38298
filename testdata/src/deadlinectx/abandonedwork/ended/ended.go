// Package ended has timers that leave no work behind, or only pace a loop.
package ended

import (
	"context"
	"log"
	"net/http"
	"os/exec"
	"time"
)

func CancelsFirstOK(cmd *exec.Cmd, cancel context.CancelFunc) {
	cancel()
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case <-done:
	case <-time.After(5 * time.Second):
	}
}

func OnlyPacesOK(client *http.Client, req *http.Request, wanted func() bool) {
	done := make(chan error, 1)
	go func() { _, err := client.Do(req); done <- err }()
	for wanted() {
		select {
		case <-done:
			return
		case <-time.After(3 * time.Second):
			log.Print("still waiting")
		}
	}
}

type Loader interface{ Load(context.Context) error }

func start(ctx context.Context, l Loader, exited chan struct{}) error {
	go func() { close(exited) }()
	return l.Load(ctx)
}

func OtherWorkOfTheCallOK(ctx context.Context, l Loader) {
	exited := make(chan struct{})
	if start(ctx, l, exited) != nil {
		select {
		case <-exited:
		case <-time.After(5 * time.Second):
		}
	}
}

type Verifier interface{ Verify(address string) error }

type Addresses struct{ verifier Verifier }

func (a *Addresses) InjectedClientBad(w http.ResponseWriter, r *http.Request) {
	done := make(chan error, 1)
	go func() { done <- a.verifier.Verify(r.URL.Path) }()
	select { // want `Verifier.Verify goes on`
	case <-done:
	case <-time.After(time.Second):
	}
}

func FillsACacheOK(ctx context.Context, client *http.Client) {
	req, _ := http.NewRequestWithContext(context.WithoutCancel(ctx), http.MethodGet, "http://keys/", nil)
	done := make(chan error, 1)
	go func() { _, err := client.Do(req); done <- err }()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}
