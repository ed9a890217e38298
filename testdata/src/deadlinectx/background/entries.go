package background

import (
	"context"
	"log"

	"connectrpc.com/connect"
	"github.com/IBM/sarama"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
	"github.com/nats-io/nats.go"
	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"

	"fixtures/deadlinectx/background/store"
)

// The store's root context matters only on a request path, so each call that the finding counts shows an entry point.
type Entries struct {
	health.UnimplementedHealthServer
	store *store.Store
}

func (e *Entries) Check(context.Context, *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	log.Print(e.store.Healthy()) // want `context.Background .*6 calls here`
	return nil, nil
}

func (e *Entries) Watch(_ *health.HealthCheckRequest, _ health.Health_WatchServer) error {
	log.Print(e.store.Healthy())
	return nil
}

func (e *Entries) NotOfTheServiceOK(context.Context, *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	log.Print(e.store.Healthy())
	return nil, nil
}

func (e *Entries) InterceptorBad(ctx context.Context, in any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	return next(context.Background(), in) // want `context.Background`
}

func (e *Entries) ConnectBad(context.Context, *connect.Request[string]) (*connect.Response[bool], error) {
	return connect.NewResponse(new(e.store.Healthy())), nil
}

func (e *Entries) EchoBad(c echo.Context) error {
	return c.JSON(200, e.store.Healthy())
}

func (e *Entries) FiberWithOwnLimitOK(c *fiber.Ctx) error {
	return c.JSON(e.store.Healthy())
}

func (e *Entries) KafkaBad(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for range claim.Messages() {
		log.Print(e.store.Healthy())
	}
	return nil
}

func (e *Entries) LambdaBad() {
	lambda.Start(func(ctx context.Context) (bool, error) {
		return e.store.Healthy(), nil
	})
}

func (e *Entries) CallbackWithoutContextOK(ctx context.Context, nc *nats.Conn) {
	nc.Subscribe("ping", func(*nats.Msg) { log.Print(e.store.Healthy()) })
}
