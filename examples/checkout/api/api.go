// Package api is the checkout service's HTTP interface.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"example.com/checkout/orders"
)

// A Placer takes orders.
type Placer interface {
	Place(ctx context.Context, order orders.Order) (cents int, err error)
}

// A Tracker knows where parcels are.
type Tracker interface {
	Track(ctx context.Context, parcel string) (status string, err error)
}

type server struct {
	placer  Placer
	tracker Tracker
}

// Routes returns the service's handler.
func Routes(placer Placer, tracker Tracker) http.Handler {
	s := &server{placer: placer, tracker: tracker}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", s.place)
	mux.HandleFunc("GET /parcels/{id}", s.track)
	return mux
}

func (s *server) place(w http.ResponseWriter, r *http.Request) {
	var order orders.Order
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<16)).Decode(&order); err != nil {
		http.Error(w, "unreadable order", http.StatusBadRequest)
		return
	}
	cents, err := s.placer.Place(context.Background(), order)
	if err != nil {
		http.Error(w, "the order was not placed", http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, cents)
}

func (s *server) track(w http.ResponseWriter, r *http.Request) {
	status, err := s.tracker.Track(r.Context(), r.PathValue("id"))
	if err != nil {
		http.Error(w, "tracking is unavailable", http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, status)
}
