package clients

import (
	"net/http"
	"time"
)

type Option func(*http.Client)

func WithTimeout(d time.Duration) Option { return func(c *http.Client) { c.Timeout = d } }

func New(options ...Option) *http.Client {
	c := &http.Client{Transport: &http.Transport{TLSHandshakeTimeout: time.Second}}
	for _, apply := range options {
		apply(c)
	}
	return c
}
