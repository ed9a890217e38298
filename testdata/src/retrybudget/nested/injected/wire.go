package injected

import (
	"context"

	"fixtures/retrybudget/nested/injected/orders"
	"fixtures/retrybudget/nested/injected/store"
)

func WireBad() *orders.Service {
	return orders.New(store.New(4)) // want `3 × 4 = 12 attempts`
}

func WireOK() *orders.Service { return orders.New(store.New(1)) }

func BackgroundLoopOK(ctx context.Context) { orders.Warm(ctx, store.New(4)) }
