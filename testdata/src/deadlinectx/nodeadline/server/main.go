package main

import (
	"flag"
	"log"
	"net/http"
)

func warmUpBad(address string) {
	log.Print(http.Get(address)) // want `no deadline`
}

func main() {
	flag.Parse()
	warmUpBad(flag.Arg(0))
	log.Fatal(http.ListenAndServe(":8080", nil))
}
