// Package orders turns a basket into an order.
package orders

import (
	"context"
	"fmt"
	"time"

	"example.com/checkout/receipts"
	"example.com/checkout/shipping"
)

// An Order is what a customer asks for.
type Order struct {
	Email    string `json:"email"`
	SKU      string `json:"sku"`
	Postcode string `json:"postcode"`
}

// A Warehouse sets goods aside.
type Warehouse interface {
	Reserve(ctx context.Context, sku string) error
}

// A Service places orders.
type Service struct {
	warehouse Warehouse
	carrier   *shipping.Client
	outbox    *receipts.Outbox
}

// NewService returns a Service.
func NewService(warehouse Warehouse, carrier *shipping.Client, outbox *receipts.Outbox) *Service {
	return &Service{warehouse: warehouse, carrier: carrier, outbox: outbox}
}

// Place reserves the goods and returns the price of delivering them.
func (s *Service) Place(ctx context.Context, order Order) (int, error) {
	cents, err := s.quote(ctx, order.Postcode)
	if err != nil {
		return 0, fmt.Errorf("pricing delivery: %w", err)
	}
	if err := s.warehouse.Reserve(ctx, order.SKU); err != nil {
		return 0, fmt.Errorf("reserving %s: %w", order.SKU, err)
	}
	s.outbox.Post(receipts.Receipt{Email: order.Email, Cents: cents})
	return cents, nil
}

// quote asks again when the carrier fails, since a lost quote is a lost sale.
func (s *Service) quote(ctx context.Context, postcode string) (int, error) {
	for attempt := 1; ; attempt++ {
		cents, err := s.carrier.Quote(ctx, postcode)
		if err == nil || attempt == 3 {
			return cents, err
		}
		select {
		case <-time.After(200 * time.Millisecond):
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}
