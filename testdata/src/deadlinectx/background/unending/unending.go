package unending

import (
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/timeout"

	"fixtures/deadlinectx/background/store"
)

func NoLimitBad(s *store.Store) fiber.Handler {
	return func(c *fiber.Ctx) error {
		return c.JSON(s.Ready()) // want `context.Background`
	}
}

func GivenADeadlineBad(app *fiber.App, s *store.Store) {
	app.Get("/", timeout.NewWithContext(func(c *fiber.Ctx) error {
		return c.JSON(s.Healthy()) // want `context.Background`
	}, 5*time.Second))
}
