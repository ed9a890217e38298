package alwaysdefer

var slots = make(chan struct{}, 4)

func goroutineBad(work func()) {
	go func() {
		slots <- struct{}{} // want `release of slots is not deferred`
		work()
		<-slots
	}()
}

func noCallBad(count *int) {
	slots <- struct{}{} // want `release of slots is not deferred`
	*count++
	<-slots
}

func deferredOK(work func()) {
	slots <- struct{}{}
	go func() {
		defer func() { <-slots }()
		work()
	}()
}
