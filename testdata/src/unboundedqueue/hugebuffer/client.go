package hugebuffer

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/labstack/echo/v4"

	"fixtures/unboundedqueue/hugebuffer/mailbox"
)

func headerBad(w http.ResponseWriter, r *http.Request) {
	window, err := strconv.ParseInt(r.Header.Get("X-Window"), 10, 64)
	if err != nil || window <= 0 {
		return
	}
	close(make(chan string, window)) // want `a client chooses the capacity`
}

func rejectedOK(w http.ResponseWriter, r *http.Request) {
	window, _ := strconv.Atoi(r.FormValue("window"))
	if window < 1 || window > 512 {
		return
	}
	close(make(chan string, window))
}

func clampedByBranchOK(w http.ResponseWriter, r *http.Request) {
	window, _ := strconv.Atoi(r.FormValue("window"))
	if window > 512 {
		window = 512
	}
	close(make(chan string, window))
}

func lowerBoundOnlyBad(w http.ResponseWriter, r *http.Request) {
	window, _ := strconv.Atoi(r.PathValue("window"))
	close(make(chan string, max(window, 16))) // want `a client chooses`
}

func onlyLoggedBad(w http.ResponseWriter, r *http.Request) {
	window, _ := strconv.Atoi(r.PathValue("window"))
	if window > 512 {
		println("large window")
	}
	close(make(chan string, window)) // want `a client chooses`
}

func narrowTypeOK(w http.ResponseWriter, r *http.Request) {
	window, _ := strconv.ParseUint(r.FormValue("window"), 10, 8)
	close(make(chan string, window))
}

type export struct {
	Tables   []string
	Prefetch int
}

func (e *export) validate() error {
	if e.Prefetch > 100 {
		return errors.New("prefetch is too large")
	}
	return nil
}

func bodyBad(w http.ResponseWriter, r *http.Request) {
	var e export
	if json.NewDecoder(r.Body).Decode(&e) != nil {
		return
	}
	close(make(chan string, 2*e.Prefetch)) // want `a client chooses`
}

func bodyCheckedOK(w http.ResponseWriter, r *http.Request) {
	var e export
	if json.NewDecoder(r.Body).Decode(&e) != nil || e.Prefetch > 100 {
		return
	}
	close(make(chan string, e.Prefetch))
}

func bodyValidatedOK(w http.ResponseWriter, r *http.Request) {
	var e export
	if json.NewDecoder(r.Body).Decode(&e) != nil {
		return
	}
	if err := e.validate(); err != nil {
		return
	}
	close(make(chan string, e.Prefetch))
}

func bodyLengthOK(w http.ResponseWriter, r *http.Request) {
	var e export
	if json.NewDecoder(r.Body).Decode(&e) != nil {
		return
	}
	close(make(chan string, len(e.Tables)))
}

func intParam(r *http.Request, name string, fallback int) int {
	n, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil {
		return fallback
	}
	return n
}

func clamp(n, low, high int) int {
	if n < low {
		return low
	}
	if n > high {
		return high
	}
	return n
}

func helpersBad(w http.ResponseWriter, r *http.Request) {
	mailbox.New[string](intParam(r, "buffer", 8)) // want `a client chooses`
}

func helpersOK(w http.ResponseWriter, r *http.Request) {
	mailbox.New[string](clamp(intParam(r, "buffer", 8), 1, 64))
}

func checkedBeforeHelperOK(w http.ResponseWriter, r *http.Request) {
	if n := intParam(r, "buffer", 8); n <= 64 {
		mailbox.New[string](n)
	}
}

func ginBad(c *gin.Context) {
	n, _ := strconv.Atoi(c.DefaultQuery("n", "10"))
	close(make(chan string, n)) // want `a client chooses`
}

func ginBindBad(c *gin.Context) {
	var e export
	if c.ShouldBindJSON(&e) == nil {
		close(make(chan string, e.Prefetch)) // want `a client chooses`
	}
}

func echoBad(c echo.Context) error {
	n, err := strconv.Atoi(c.QueryParam("n"))
	close(make(chan string, n)) // want `a client chooses`
	return err
}

func chiBad(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(chi.URLParam(r, "n"))
	close(make(chan string, n)) // want `a client chooses`
}

type exporter struct{ prefetch int }

func (e *exporter) configuredOK(w http.ResponseWriter, r *http.Request) {
	close(make(chan string, e.prefetch))
}

func shiftOK(x int) int { return 1 << (1 << (1 << uint(x))) }

func wireBad(conn net.Conn) {
	var window uint32
	if binary.Read(conn, binary.BigEndian, &window) == nil {
		close(make(chan []byte, window)) // want `a client chooses`
	}
}
