package intercepted

import (
	"context"
	"time"

	"google.golang.org/grpc"

	"fixtures/deadlinectx/nodeadline/intercepted/stock"
)

func InterceptedOK(client stock.Client) {
	for range time.Tick(time.Second) {
		client.Count(context.Background(), "nails")
	}
}

type plainClient interface {
	Count(ctx context.Context, item string, opts ...grpc.CallOption) (*stock.Level, error)
}

func PlainBad(client plainClient) {
	for range time.Tick(time.Second) {
		client.Count(context.Background(), "nails") // want `has no deadline`
	}
}
