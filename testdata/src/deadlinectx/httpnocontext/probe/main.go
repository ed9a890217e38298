package main

import (
	"context"
	"net/http"
	"os"
	"time"
)

func probeOK(ctx context.Context, url string) error {
	client := http.Client{Timeout: time.Second}
	resp, err := client.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func main() {
	if probeOK(context.Background(), os.Args[1]) != nil {
		os.Exit(1)
	}
}
