package budgetoverrun

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	chimiddleware "github.com/go-chi/chi/v5/middleware"
	"github.com/gofiber/fiber/v2"
	fibertimeout "github.com/gofiber/fiber/v2/middleware/timeout"
	"github.com/labstack/echo/v4"
	echomiddleware "github.com/labstack/echo/v4/middleware"

	"fixtures/deadlinectx/budgetoverrun/reports"
)

func NestedBad(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return slowly(ctx, db)
}

func slowly(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithDeadline(ctx, time.Now().Add(time.Minute)) // want `1m0s.*1s`
	defer cancel()
	return db.PingContext(ctx)
}

func TimeoutHandlerBad(db *sql.DB) http.Handler {
	yearly := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Print(reports.Yearly(r.Context(), db)) // want `1m0s.*1s`
	})
	return http.TimeoutHandler(yearly, time.Second, "")
}

func RouterBad(db *sql.DB) http.Handler {
	r := chi.NewRouter()
	yearly := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Print(reports.Yearly(r.Context(), db)) // want `1m0s.*2s`
	})
	r.With(chimiddleware.Timeout(2*time.Second)).Get("/yearly", yearly)
	return r
}

func EchoBad(db *sql.DB) *echo.Echo {
	e := echo.New()
	e.Use(echomiddleware.ContextTimeout(3 * time.Second))
	e.GET("/yearly", func(c echo.Context) error { return reports.Yearly(c.Request().Context(), db) }) // want `1m0s.*3s`
	return e
}

func limit(d time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), d)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func OwnMiddlewareBad(mux *http.ServeMux, db *sql.DB) {
	yearly := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Print(reports.Yearly(r.Context(), db)) // want `1m0s.*4s`
	})
	mux.Handle("/yearly", limit(4*time.Second, yearly))
}

func WriteTimeoutBad(db *sql.DB) error {
	yearly := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Print(reports.Yearly(r.Context(), db)) // want `1m0s.*5s`
	})
	server := &http.Server{Handler: yearly, WriteTimeout: 5 * time.Second}
	return server.ListenAndServe()
}

func ceiling(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return db.PingContext(ctx)
}

func TightCallerOK(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return ceiling(ctx, db)
}

func PatientCallerOK(ctx context.Context, db *sql.DB) error { return ceiling(ctx, db) }

func flush(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return db.PingContext(ctx)
}

func HurriedAtShutdownOK(ctx context.Context, db *sql.DB) error {
	for ctx.Err() == nil {
		log.Print(flush(ctx, db))
	}
	last, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return flush(last, db)
}

func DetachedOK(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	own, cancelOwn := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancelOwn()
	return db.PingContext(own)
}

func FitsOK(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	step, cancelStep := context.WithTimeout(ctx, time.Second)
	defer cancelStep()
	return db.PingContext(step)
}

func MovesItsDeadlineOK(db *sql.DB) error {
	export := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.NewResponseController(w).SetWriteDeadline(time.Time{})
		ctx, cancel := context.WithTimeout(r.Context(), time.Hour)
		defer cancel()
		log.Print(db.PingContext(ctx))
	})
	server := &http.Server{Handler: export, WriteTimeout: 5 * time.Second}
	return server.ListenAndServe()
}

func GinBad(db *sql.DB) *gin.Engine {
	e := gin.New()
	e.Use(gin.Recovery())
	quick := e.Group("/quick", func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), 6*time.Second)
		defer cancel()
		c.Request = c.Request.WithContext(ctx)
		c.Next()
	})
	quick.GET("/yearly", func(c *gin.Context) {
		log.Print(reports.Yearly(c.Request.Context(), db)) // want `1m0s.*6s`
	})
	return e
}

func FiberBad(app *fiber.App, db *sql.DB) {
	app.Get("/yearly", fibertimeout.NewWithContext(func(c *fiber.Ctx) error {
		return reports.Yearly(c.UserContext(), db) // want `1m0s.*7s`
	}, 7*time.Second))
}

type Statements struct{ db *sql.DB }

func (s *Statements) Routes() http.Handler {
	r := chi.NewRouter()
	r.Use(chimiddleware.RequestID, chimiddleware.Timeout(8*time.Second))
	r.Route("/statements", func(r chi.Router) { r.Get("/", s.listBad) })
	return r
}

func (s *Statements) listBad(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 8*time.Second) // want `8s.*8s`
	defer cancel()
	log.Print(s.db.PingContext(ctx))
}

func WholeMuxBad(db *sql.DB) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/yearly", func(w http.ResponseWriter, r *http.Request) {
		log.Print(reports.Yearly(r.Context(), db)) // want `1m0s.*9s`
	})
	return http.TimeoutHandler(mux, 9*time.Second, "")
}

func MiddlewareOutlastsServerBad(routes http.Handler) *http.Server {
	return &http.Server{Handler: http.TimeoutHandler(routes, time.Hour, ""), WriteTimeout: time.Minute} // want `1h0m0s.*1m0s WriteTimeout`
}
