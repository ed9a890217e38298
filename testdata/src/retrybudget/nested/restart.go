package nested

import "time"

func RestartsAfterSuccessOK(stop <-chan struct{}, stale func() bool, load func() error) {
	behind := false
restart:
	soon, later := time.Tick(time.Second), time.Tick(time.Hour)
	for {
		select {
		case <-soon:
			if !behind {
				break
			}
			if stale() {
				if err := load(); err != nil {
					break
				}
			}
			behind = false
			goto restart
		case <-later:
			if stale() {
				if err := load(); err != nil {
					behind = true
					break
				}
			}
			behind = false
			goto restart
		case <-stop:
			return
		}
	}
}
