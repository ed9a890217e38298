package outlivesrequest

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"fixtures/deadlinectx/outlivesrequest/jobs"
)

func (s *Server) RouterContextOK(c *gin.Context) {
	go s.ping(c.Copy())
}

type Recorder struct{ Journal jobs.Journal }

func (x *Recorder) IgnoredContextOK(w http.ResponseWriter, r *http.Request) {
	go x.Journal.Note(r.Context(), r.URL.Path)
}
