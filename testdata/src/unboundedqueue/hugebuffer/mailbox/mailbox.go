// Package mailbox leaves the capacity to its callers.
package mailbox

type Box[T any] struct{ items chan T }

func New[T any](capacity int) *Box[T] { return &Box[T]{items: make(chan T, capacity)} }

type Config struct{ Depth int }

func FromConfig(c Config) chan string { return make(chan string, c.Depth) }

type Option func(*Config)

func WithDepth(n int) Option { return func(c *Config) { c.Depth = n } }

func FromOptions(opts ...Option) chan string {
	c := Config{Depth: 16}
	for _, opt := range opts {
		opt(&c)
	}
	return FromConfig(c)
}

// Subscribe allocates 8 MiB, which only matters if each request does it.
func Subscribe() chan [1024]byte { return make(chan [1024]byte, 8192) }
