// Script is a one-off program in a folder of its module.
package main

import (
	"context"
	"net/http"
	"os"
)

func downloadOK(ctx context.Context, url string) (*http.Response, error) {
	return (&http.Client{Timeout: 1e10}).Get(url)
}

func main() { downloadOK(context.Background(), os.Args[1]) }
