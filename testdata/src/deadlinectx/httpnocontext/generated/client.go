// Code generated for this fixture. DO NOT EDIT.

package generated

import (
	"net/http"
	"strings"
)

type Client struct{ base string }

var transport = &http.Client{Timeout: 1e9}

// Fetch is as long as a codec, and has a signature like one.
func (c Client) Fetch(kind, name, version string) error {
	var url strings.Builder
	url.WriteString(c.base)
	url.WriteString("/kinds/" + strings.ToLower(kind))
	url.WriteString("/names/" + strings.ToLower(name))
	url.WriteString("/versions/" + strings.ToLower(version))
	_, err := transport.Get(url.String())
	return err
}
