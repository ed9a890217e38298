package rig

import "net/http"

func (r *Rig) PollOK(url string) {
	for {
		http.Get(url)
	}
}
