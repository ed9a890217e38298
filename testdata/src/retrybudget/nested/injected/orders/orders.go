package orders

import (
	"context"
)

type Loader interface {
	Load(ctx context.Context, id string) error
}

type Service struct{ loader Loader }

func New(l Loader) *Service { return &Service{loader: l} }

func (s *Service) Show(ctx context.Context, id string) (err error) {
	for range 3 {
		if err = s.loader.Load(ctx, id); err == nil {
			break
		}
	}
	return err
}
