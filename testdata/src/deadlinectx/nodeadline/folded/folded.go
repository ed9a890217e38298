package folded

import (
	"context"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"
)

func WatchBad(client grpc_health_v1.HealthClient) {
	for range time.Tick(time.Second) {
		client.Check(context.Background(), nil) // want `has no deadline.*2 calls here share`
	}
}

func ReportedAlready(client grpc_health_v1.HealthClient) {
	for range time.Tick(time.Minute) {
		client.Check(context.Background(), nil)
	}
}
