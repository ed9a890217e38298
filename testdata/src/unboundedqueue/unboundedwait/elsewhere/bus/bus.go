// Package bus declares a channel that other packages use.
package bus

type Bus struct{ Lookups chan string }
