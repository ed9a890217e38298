package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	const line = "resillint: 3 of 1000 packages"
	for elapsed, want := range map[time.Duration]string{
		950 * time.Millisecond:  "",
		1050 * time.Millisecond: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			p := startProgress(&out)
			p.update(3, 1000)
			time.Sleep(elapsed)
			p.stop()
			if out.String() != want {
				t.Errorf("after %v: %q, want %q", elapsed, &out, want)
			}
		})
	}
}
