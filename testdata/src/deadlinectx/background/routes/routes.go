package routes

import (
	"fmt"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"

	"fixtures/deadlinectx/background/sessions"
)

type Site struct{ table *sessions.Table }

func (s *Site) TouchOK(w http.ResponseWriter, r *http.Request) { s.table.Find("visitor") }

func (s *Site) UsesResultBad(w http.ResponseWriter, r *http.Request) {
	name, _ := s.table.Find("visitor") // want `context.Background`
	fmt.Fprint(w, name)
}

func (s *Site) TeardownOK(w http.ResponseWriter, r *http.Request) {
	if err := s.table.End("visitor"); err != nil {
		log.Print(err)
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Site) DependsOnOutcomeBad(w http.ResponseWriter, r *http.Request) {
	if err := s.table.End("visitor"); err != nil { // want `context.Background .*1 call here`
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func OneSettingBad(t *sessions.Table) *gin.Engine {
	e := gin.New()
	e.GET("/owner", t.Owner) // want `set it on the engine`
	e.GET("/guest", t.Guest)
	return e
}
