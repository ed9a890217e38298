package nodeadline

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"time"
)

func FollowsLinesOK(address string, events chan<- string) error {
	resp, err := http.Get(address)
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	lines := bufio.NewScanner(resp.Body)
	for lines.Scan() {
		events <- lines.Text()
	}
	return lines.Err()
}

func FollowsValuesOK(address string, handle func(int)) error {
	resp, err := http.Get(address)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	for values := json.NewDecoder(resp.Body); ; {
		var price int
		if err := values.Decode(&price); err != nil {
			return err
		}
		handle(price)
	}
}

func LoadsListBad(address string, blocked map[string]bool) error {
	resp, err := http.Get(address) // want `no deadline`
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	lines := bufio.NewScanner(resp.Body)
	for lines.Scan() {
		blocked[lines.Text()] = true
	}
	return lines.Err()
}

func DecodesEachPollBad(address string, handle func(int)) {
	for range time.Tick(time.Minute) {
		if resp, err := http.Get(address); err == nil { // want `no deadline`
			var price int
			log.Print(json.NewDecoder(resp.Body).Decode(&price), resp.Body.Close())
			handle(price)
		}
	}
}

func WaivedOK(address string, archive io.Reader) (*http.Response, error) {
	client := &http.Client{Timeout: 0}
	return client.Post(address, "application/zip", archive)
}

func OwnServerOK(port int) (*http.Response, error) {
	return http.Get(fmt.Sprintf("http://localhost:%d/ready", port))
}

func SidecarBad() (*http.Response, error) {
	return http.Get("http://localhost:8181/policy") // want `no deadline`
}

func register(ctx context.Context, address string) {
	if req, err := http.NewRequestWithContext(ctx, http.MethodPut, address, nil); err == nil {
		log.Print(http.DefaultClient.Do(req))
	}
}

func EndsWithStarterOK(address string, check func() error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go register(ctx, address)
	time.Sleep(time.Second)
	return check()
}

func EndsAtShutdownBad(address string, shutdown <-chan struct{}) {
	ctx, cancel := context.WithCancel(context.Background()) // want `http.Client.Do in nodeadline.register has no deadline`
	defer cancel()
	go register(ctx, address)
	<-shutdown
}

func TwoWaysToConnectBad(address string, config *tls.Config) (*tls.Conn, error) {
	if config != nil {
		return tls.Dial("tcp", address, config) // want `no deadline`
	}
	return tls.Dial("tcp", address, new(tls.Config))
}

func CallerCancelsOK(address string) func() {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		if req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil); err == nil {
			log.Print(http.DefaultClient.Do(req))
		}
	}()
	return cancel
}

func StopsPollerBad(address string) func() {
	ctx, cancel := context.WithCancel(context.Background()) // want `no deadline`
	go func() {
		for range time.Tick(time.Minute) {
			if req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil); err == nil {
				log.Print(http.DefaultClient.Do(req))
			}
		}
	}()
	return cancel
}
