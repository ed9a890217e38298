package harness

import (
	"log"
	"net/http"
	"time"
)

func ScrapeOK(address string) (*http.Response, error) { return http.Get(address) }

func PollerBad(address string) {
	for range time.Tick(time.Minute) {
		log.Print(http.Get(address)) // want `no deadline`
	}
}
