// Package geo has a client that owns its breaker.
package geo

import (
	"time"

	"github.com/eapache/go-resiliency/breaker"
)

type Client struct {
	circuit *breaker.Breaker
	locate  func(ip string) error
}

func New(locate func(ip string) error) *Client {
	return &Client{circuit: breaker.New(3, 1, time.Minute), locate: locate}
}

func (c *Client) Locate(ip string) error {
	return c.circuit.Run(func() error { return c.locate(ip) })
}
