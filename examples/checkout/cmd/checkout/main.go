// Checkout serves the shop's checkout API.
package main

import (
	"flag"
	"log"
	"net/http"
	"time"

	"example.com/checkout/api"
	"example.com/checkout/orders"
	"example.com/checkout/receipts"
	"example.com/checkout/shipping"
	"example.com/checkout/stock"
)

func main() {
	listen := flag.String("listen", "localhost:8080", "address to serve on")
	shippingURL := flag.String("shipping", "http://localhost:8081", "base URL of the shipping service")
	flag.Parse()

	server := &http.Server{Addr: *listen, Handler: newHandler(*shippingURL), ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}

func newHandler(shippingURL string) http.Handler {
	carrier := shipping.NewClient(shippingURL)
	outbox := receipts.NewOutbox(func(r receipts.Receipt) { log.Printf("receipt for %s: %d cents", r.Email, r.Cents) })
	service := orders.NewService(stock.NewWarehouse(stock.NewMemoryLedger(100)), carrier, outbox)
	return api.Routes(service, carrier)
}
