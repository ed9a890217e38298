package outlivesrequest

import (
	"context"
	"net/http"
)

func converse(messages <-chan string, end context.CancelFunc) {
	for range messages {
	}
	end()
}

func SessionOK(messages <-chan string, announce func(context.Context) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, end := context.WithCancel(context.Background())
		go announce(ctx)
		converse(messages, end)
	}
}
