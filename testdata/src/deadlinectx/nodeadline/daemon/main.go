package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func fetchBad(address string) {
	log.Print(http.Get(address)) // want `no deadline`
}

func main() {
	flag.Parse()
	for range time.Tick(time.Minute) {
		fetchBad(flag.Arg(0))
	}
}
