// Package unreached has helpers whose requests depend on their arguments.
package unreached

import "net/http"

type source int

const (
	disk source = iota + 1
	mirror
)

type options struct {
	fallback *http.Client
	Region   string
}

var client = &http.Client{Timeout: 1e9}

func fromMirror(from source) {
	if from == mirror {
		client.Get("http://mirror/index")
	}
}

func OtherConstantOK(w http.ResponseWriter, r *http.Request) { fromMirror(disk) }

func withFallback(o options) {
	if o.fallback == nil {
		return
	}
	client.Get("http://fallback/index")
}

func passOn(o options) { withFallback(o) }

func UnsetOptionOK(w http.ResponseWriter, r *http.Request) { passOn(options{Region: "eu"}) }

func byName(name string) {
	switch name {
	case "remote":
		client.Get("http://remote/index")
	}
}

func OtherNameOK(w http.ResponseWriter, r *http.Request) { byName("local") }

func either(from source) {
	if from == mirror {
		probe()
		return
	}
	probe()
}

func probe() { client.Get("http://probe/") } // want `without a context`

func EitherWayBad(w http.ResponseWriter, r *http.Request) { either(disk) }

func reached(from source) {
	if from != disk {
		client.Get("http://mirror/index") // want `without a context`
	}
}

func SameConstantBad(w http.ResponseWriter, r *http.Request) { reached(mirror) }
