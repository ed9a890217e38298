// Code generated for this fixture. DO NOT EDIT.

package inject

import "fixtures/retrybudget/nested/generated/layers"

func Service() *layers.Service { return layers.NewService(&layers.Store{}) }
