// Package unsure hands a request's context to work that may well end in time, or not mind.
package unsure

import (
	"context"
	"net/http"
	"sync"
)

type Settings interface {
	Apply(context.Context)
	Save(context.Context) error
}

type Server struct {
	settings Settings
	jobs     chan job
}

func (s *Server) apply(ctx context.Context) { s.settings.Apply(ctx) }

func (s *Server) CannotFailOK(w http.ResponseWriter, r *http.Request) { go s.apply(r.Context()) }

func (s *Server) save(ctx context.Context) { s.settings.Save(ctx) }

func (s *Server) CanFailBad(w http.ResponseWriter, r *http.Request) {
	go s.save(r.Context()) // want `ends with the reply`
}

func (s *Server) open(ctx context.Context)     { s.download(ctx) }
func (s *Server) download(ctx context.Context) { s.split(ctx) }
func (s *Server) split(ctx context.Context)    { s.schedule(ctx) }
func (s *Server) schedule(ctx context.Context) { s.fetch(ctx) }
func (s *Server) fetch(ctx context.Context)    { go s.settings.Save(ctx) }

func (s *Server) DeepInAReaderOK(w http.ResponseWriter, r *http.Request) { s.open(r.Context()) }

func (s *Server) JoinedJobOK(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	wg.Add(1)
	s.jobs <- job{r.Context(), &wg}
	wg.Wait()
}

type job struct {
	ctx  context.Context
	done *sync.WaitGroup
}

func (s *Server) Work() {
	for j := range s.jobs {
		s.settings.Save(j.ctx)
		j.done.Done()
	}
}
