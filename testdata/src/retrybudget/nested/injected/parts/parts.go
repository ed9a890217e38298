// Package parts hides the packages that retry from whoever puts them together.
package parts

import (
	"fixtures/retrybudget/nested/injected/orders"
	"fixtures/retrybudget/nested/injected/store"
)

func Service(l orders.Loader) *orders.Service { return orders.New(l) }

func Store() orders.Loader { return store.New(4) }
