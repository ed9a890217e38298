// Package nodeadlinetest stands to its parent as httptest does to http.
package nodeadlinetest

import "net/http"

func SeedOK(url string) { http.Get(url) }
