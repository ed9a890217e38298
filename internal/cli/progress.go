package cli

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/resillint/resillint/internal/driver"
)

// analyze runs the driver, and shows its progress on a terminal.
func (c *console) analyze(ctx context.Context, cfg driver.Config) (*driver.Result, error) {
	stop := c.showProgress(&cfg)
	defer stop()
	return driver.Run(ctx, cfg)
}

func (c *console) showProgress(cfg *driver.Config) (stop func()) {
	if _, terminal := screenOf(c.stderr); !terminal {
		return func() {}
	}
	p := startProgress(c.stderr)
	cfg.Progress = p.update
	return p.stop
}

// A progress is a line on a terminal that says how far a run is. It appears
// after a second and leaves no trace.
type progress struct {
	done, total atomic.Int64
	quit        chan struct{}
	drawing     sync.WaitGroup
}

func startProgress(w io.Writer) *progress {
	p := &progress{quit: make(chan struct{})}
	p.drawing.Go(func() {
		width := 0
		for wait := time.Second; ; wait = time.Second / 10 {
			select {
			case <-p.quit:
				if width > 0 {
					fmt.Fprintf(w, "\r%*s\r", width, "")
				}
				return
			case <-time.After(wait):
				line := "resillint: listing packages"
				if total := p.total.Load(); total > 0 {
					line = fmt.Sprintf("resillint: %d of %d packages", p.done.Load(), total)
				}
				width = max(width, len(line))
				fmt.Fprintf(w, "\r%-*s", width, line)
			}
		}
	})
	return p
}

func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) stop() {
	close(p.quit)
	p.drawing.Wait()
}
