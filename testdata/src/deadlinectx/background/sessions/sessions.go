package sessions

import (
	"context"
	"time"

	"github.com/gin-gonic/gin"
)

type Backend interface {
	Load(ctx context.Context, id string) (string, error)
	Delete(ctx context.Context, id string) error
}

type Table struct{ Backend Backend }

func (t *Table) Find(id string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return t.Backend.Load(ctx, id)
}

func (t *Table) End(id string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return t.Backend.Delete(ctx, id)
}

func (t *Table) Owner(c *gin.Context) {
	name, _ := t.Backend.Load(c, "owner")
	c.String(200, name)
}

func (t *Table) Guest(c *gin.Context) {
	name, _ := t.Backend.Load(c, "guest")
	c.String(200, name)
}
