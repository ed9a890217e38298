package unreached

import (
	"encoding/json"
	"net/http"
)

func inRegion(o *options) {
	if o.Region != "" {
		client.Get("http://regions/" + o.Region) // want `without a context`
	}
}

func MaybeDecodedBad(w http.ResponseWriter, r *http.Request) {
	var o options
	if r.ContentLength > 0 && json.NewDecoder(r.Body).Decode(&o) != nil {
		return
	}
	inRegion(&o)
}

type query interface{ Into(result any) query }

var owners query

func notify(owner string) {
	if owner != "" {
		client.Get("http://mail/" + owner) // want `without a context`
	}
}

func FilledByBuilderBad(w http.ResponseWriter, r *http.Request) {
	var owner string
	owners.Into(&owner)
	notify(owner)
}

func decode[T any](r *http.Request, into *T) { json.NewDecoder(r.Body).Decode(into) }

func named(region string) {
	if region != "" {
		client.Get("http://names/" + region) // want `without a context`
	}
}

func DecodedByHelperBad(w http.ResponseWriter, r *http.Request) {
	var o options
	decode(r, &o)
	named(o.Region)
}
