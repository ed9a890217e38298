package ginfallback

import (
	"database/sql"

	"github.com/gin-gonic/gin"
)

func FallbackOK(db *sql.DB) *gin.Engine {
	e := gin.New()
	e.ContextWithFallback = true
	e.GET("/ping", func(c *gin.Context) { c.JSON(200, db.PingContext(c)) })
	return e
}
