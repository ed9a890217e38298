package main

import (
	"flag"
	"log"
	"net/http"
)

func fetchOK(address string) { log.Print(http.Get(address)) }

func main() {
	flag.Parse()
	for _, address := range flag.Args() {
		fetchOK(address)
	}
}
