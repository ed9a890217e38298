// Example makes one request and exits.
package main

import "net/http"

func main() { http.Get("http://example.com/") }
