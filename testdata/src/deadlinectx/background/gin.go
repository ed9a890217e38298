package background

import (
	"context"
	"database/sql"

	"github.com/gin-gonic/gin"
)

func GinContextBad(db *sql.DB) *gin.Engine {
	e := gin.Default()
	e.Group("/v1").GET("/ping", func(c *gin.Context) {
		c.JSON(200, db.PingContext(c)) // want `never ends without ContextWithFallback`
	})
	return e
}

func ReplacesRequestBad(c *gin.Context) {
	c.Request = c.Request.WithContext(context.Background()) // want `context.Background`
	c.Next()
}
