// Package rig has a type that holds a test.
package rig

import "testing"

type Rig struct{ T *testing.T }
