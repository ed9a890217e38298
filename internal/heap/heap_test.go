package heap

import "testing"

func TestPercent(t *testing.T) {
	for _, c := range []struct {
		live, floor  uint64
		growth, want int
	}{
		{live: 0, floor: 400 << 20, growth: 50, want: 9900},
		{live: 100 << 20, floor: 400 << 20, growth: 50, want: 300},
		{live: 300 << 20, floor: 400 << 20, growth: 50, want: 50},
		{live: 800 << 20, floor: 400 << 20, growth: 50, want: 50},
	} {
		if have := percent(c.live, c.floor, c.growth); have != c.want {
			t.Errorf("%+v: have %d", c, have)
		}
	}
}
